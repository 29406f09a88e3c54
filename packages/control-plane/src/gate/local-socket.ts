import { once } from 'node:events';
import { chmodSync, mkdirSync, rmSync } from 'node:fs';
import { connect, createServer, type Socket } from 'node:net';
import { dirname } from 'node:path';
import { type Door, LOCAL_PROTOCOL_VERSION, LOCAL_REQUESTS, socketAddress } from '@salt-ts/client/internal';
import { errorCode, messageOf, SaltError } from '@salt-ts/core/internal';
import { BatchingLink, LIMITS, LINGER_MS, Session } from '@salt-ts/transport/internal';
import type { Master } from '../master.js';
import type { Account, Caller } from './callers.js';
import { passGate } from './gate.js';
import { isOpenToAll } from './user-requests.js';

const FRAME_BYTES_BEFORE_LOGIN = 16 * 1024;
const MOST_VISITORS = 1024;
const VISIT_MS = 90_000;

/** Whether anyone but an operator can have business with this master. */
export function hasUsers({ access: { policy }, config }: Master): boolean {
  return policy.publishers.size + policy.providers.size + config.dict('rest_cherrypy').size > 0;
}

/**
 * Serves the tools on this machine. Only the master's user and root can open the operators' socket.
 * Anyone can open the users', and must then log in.
 */
export async function listenLocally(master: Master, door: Door): Promise<{ close(): Promise<void> }> {
  const sockDir = master.config.text('sock_dir');
  const sessions = new Map<Socket, Session>();
  const visitors = new Set<Session>();
  // An open web hook is the one large thing that a visitor may send.
  const isTight = door === 'users' && !isOpenToAll(master, 'webhook_disable_auth');
  const server = createServer((socket) => {
    const link = new BatchingLink(socket, isTight ? FRAME_BYTES_BEFORE_LOGIN : LIMITS.messageBytes);
    const session = new Session(link);
    sessions.set(socket, session);
    socket.on('close', () => sessions.delete(socket));
    const endVisit = door === 'users' ? limitVisit(visitors, session) : undefined;
    serve(master, session, door, () => {
      link.maxFrameBytes = LIMITS.messageBytes;
      endVisit?.();
    });
  });
  try {
    mkdirSync(dirname(sockDir), { recursive: true, mode: 0o755 });
    mkdirSync(sockDir, { recursive: true, mode: 0o700 });
    if (door === 'users') chmodSync(sockDir, 0o755);
    const address = socketAddress(sockDir, door);
    if (await isAnswering(address)) throw new Error('another master uses it');
    rmSync(address, { force: true });
    // The socket is made during `listen`, with the mode that the umask leaves.
    const umask = process.umask(0o177);
    const listening = once(server.listen(address), 'listening');
    process.umask(umask);
    await listening;
    chmodSync(address, door === 'users' ? 0o666 : 0o600);
  } catch (error) {
    throw new SaltError('cannot-listen', `cannot listen in ${sockDir}: ${errorCode(error) ?? messageOf(error)}`, {
      help: 'set sock_dir or root_dir to a folder of this master alone',
    });
  }
  server.on('error', (error) => master.log.error(`cannot take a local connection: ${error.message}`));
  return {
    close() {
      for (const session of sessions.values()) session.close();
      setTimeout(() => sessions.forEach((_session, socket) => socket.destroy()), LINGER_MS).unref();
      return new Promise((resolve) => server.close(() => resolve()));
    },
  };
}

/** Gives the way to lift the limits on a session that has not logged in. */
function limitVisit(visitors: Set<Session>, session: Session): () => void {
  if (visitors.add(session).size > MOST_VISITORS) visitors.values().next().value?.close('too many have not logged in');
  const timer = setTimeout(() => session.close('no login came'), VISIT_MS).unref();
  const lift = (): void => {
    clearTimeout(timer);
    visitors.delete(session);
  };
  session.onClose(lift);
  return lift;
}

function serve(master: Master, session: Session, door: Door, onLogin: () => void): void {
  const ended = new AbortController();
  let caller: Caller = { role: 'nobody' };
  const admit = (account: Account): void => {
    caller = { role: 'user', user: account.identity.name, account, ...local };
    onLogin();
  };
  const local = { session, signal: ended.signal, admit };
  session.onClose(() => ended.abort());
  session.onRequest((name, body) => {
    if (name !== 'hello' || caller.role !== 'nobody') return passGate(master, caller, name, body);
    const { version, user } = LOCAL_REQUESTS.hello.body(body, name);
    if (version !== LOCAL_PROTOCOL_VERSION) {
      throw new SaltError('protocol-mismatch', 'the running master is of another release', {
        help: 'restart salt-master',
      });
    }
    caller = door === 'users' ? { role: 'visitor', ...local } : { role: 'operator', user, ...local };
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
