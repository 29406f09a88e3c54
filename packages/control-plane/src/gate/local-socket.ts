import { once } from 'node:events';
import { chmodSync, mkdirSync, rmSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { LOCAL_PROTOCOL_VERSION, LOCAL_REQUESTS, socketAddress } from '@salt-ts/client/internal';
import { errorCode, messageOf, SaltError } from '@salt-ts/core/internal';
import { LIMITS, Session, StreamLink } from '@salt-ts/transport/internal';
import type { Master } from '../master.js';
import type { Caller } from './callers.js';
import { passGate } from './gate.js';

/** Serves the tools on this machine. Only the master's user and root can open the socket, so they are operators. */
export async function listenLocally(master: Master): Promise<{ close(): Promise<void> }> {
  const sockDir = master.config.text('sock_dir');
  const sessions = new Set<Session>();
  const server = createServer((socket) => {
    const session = new Session(new StreamLink(socket, LIMITS.messageBytes));
    sessions.add(session);
    session.onClose(() => sessions.delete(session));
    serveOperator(master, session);
  });
  try {
    mkdirSync(sockDir, { recursive: true, mode: 0o700 });
    const address = socketAddress(sockDir);
    if (await isAnswering(address)) throw new Error('another master uses it');
    rmSync(address, { force: true });
    // The socket is made during `listen`, with the mode that the umask leaves.
    const umask = process.umask(0o177);
    const listening = once(server.listen(address), 'listening');
    process.umask(umask);
    await listening;
    chmodSync(address, 0o600);
  } catch (error) {
    throw new SaltError('cannot-listen', `cannot listen in ${sockDir}: ${errorCode(error) ?? messageOf(error)}`, {
      help: 'set sock_dir or root_dir to a folder of this master alone',
    });
  }
  server.on('error', (error) => master.log.error(`cannot take a local connection: ${error.message}`));
  return {
    close() {
      for (const session of sessions) session.close();
      return new Promise((resolve) => server.close(() => resolve()));
    },
  };
}

function serveOperator(master: Master, session: Session): void {
  const ended = new AbortController();
  let caller: Caller = { role: 'nobody' };
  session.onClose(() => ended.abort());
  session.onRequest((name, body) => {
    if (name !== 'hello') return passGate(master, caller, name, body);
    const { version, user } = LOCAL_REQUESTS.hello.body(body, name);
    if (version !== LOCAL_PROTOCOL_VERSION) {
      throw new SaltError('protocol-mismatch', 'the running master is of another release', {
        help: 'restart salt-master',
      });
    }
    caller = { role: 'operator', user, session, signal: ended.signal };
    return null;
  });
}

async function isAnswering(address: string): Promise<boolean> {
  const socket = connect(address);
  return once(socket, 'connect')
    .then(
      () => true,
      () => false,
    )
    .finally(() => socket.destroy());
}
