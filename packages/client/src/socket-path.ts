import { openSync, statSync } from 'node:fs';
import { join } from 'node:path';

/** Which of the master's two sockets. */
export type Door = 'operators' | 'users';

const SOCKET_NAMES = { operators: 'master.sock', users: 'users.sock' } as const;
const LONGEST_SOCKET_PATH = 103;

/** Each folder that has been reached through a descriptor. */
const descriptors = new Map<string, number>();

/** The address of the master's socket. A path too long for the kernel is reached through a descriptor of its folder. */
export function socketAddress(sockDir: string, door: Door = 'operators'): string {
  const path = join(sockDir, SOCKET_NAMES[door]);
  if (Buffer.byteLength(path) <= LONGEST_SOCKET_PATH) return path;
  const { dev, ino } = statSync(sockDir);
  const descriptor = descriptors.get(`${dev} ${ino}`) ?? openSync(sockDir, 'r');
  descriptors.set(`${dev} ${ino}`, descriptor);
  return `/proc/self/fd/${descriptor}/${SOCKET_NAMES[door]}`;
}

/** The file by which a user of `publisher_acl` proves who they are. */
export function userKeyPath(sockDir: string, uid: number): string {
  return join(sockDir, `${uid}.key`);
}
