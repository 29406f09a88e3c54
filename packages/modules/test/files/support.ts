import fs from 'node:fs';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import os from 'node:os';
import path from 'node:path';
import { onTestFinished } from 'vitest';

/** An empty folder for the current test, as a function that gives paths in it. */
export function folder() {
  const root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'salt-ts-')));
  onTestFinished(() => fs.rmSync(root, { recursive: true, force: true }));
  return (name = '') => path.join(root, name);
}

/** Has a server listen on loopback for the current test, and gives its port. */
export async function serve(server: Server) {
  await new Promise<void>((done) => server.listen(0, '127.0.0.1', done));
  onTestFinished(() => void server.close().closeAllConnections());
  return (server.address() as AddressInfo).port;
}
