import { openSync } from 'node:fs';
import { join } from 'node:path';

const SOCKET_NAME = 'master.sock';
const LONGEST_SOCKET_PATH = 103;

/** The address of the master's socket. A path too long for the kernel is reached through a descriptor of its folder. */
export function socketAddress(sockDir: string): string {
  const path = join(sockDir, SOCKET_NAME);
  return Buffer.byteLength(path) <= LONGEST_SOCKET_PATH
    ? path
    : `/proc/self/fd/${openSync(sockDir, 'r')}/${SOCKET_NAME}`;
}
