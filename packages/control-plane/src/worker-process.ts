import { spawn } from 'node:child_process';
import type { Socket } from 'node:net';
import { fileURLToPath } from 'node:url';
import { type Dict, errorCode, type Logger } from '@salt-ts/core/internal';
import { LIMITS, s, Session, StreamLink } from '@salt-ts/transport/internal';
import { LOG_RECORD } from './worker-tasks.js';

const NODE_FLAGS = ['--max-old-space-size=1024'];
const saidOnce = new WeakMap<Logger, Set<string>>();

/**
 * Starts a worker, which ends with its session. It is a process, not a thread: that can be killed whatever it is
 * doing, cannot take the master down by running out of memory, and gives all its memory back.
 */
export function startWorker(opts: Dict, log: Logger, onProgress?: (progress: Dict) => void): Session {
  const entry = fileURLToPath(new URL('./entries/master-worker.js', import.meta.url));
  const child = spawn(process.execPath, [...process.execArgv, ...NODE_FLAGS, entry], {
    stdio: ['ignore', 'ignore', 'ignore', 'pipe'],
    detached: true,
  });
  // When descriptors run out there are no pipes, and the error comes later.
  child.on('error', (error) => log.error(`cannot start a worker: ${error.message}`));
  const session = new Session(new StreamLink(child.stdio[3] as Socket, LIMITS.messageBytes));
  session.onMessage((name, body) => {
    if (name === 'progress') return onProgress?.(s.dict(body, name));
    const { level, message, once } = LOG_RECORD(body, name);
    const said = saidOnce.get(log) ?? new Set();
    if (once && said.has(message)) return;
    if (once) saidOnce.set(log, said.add(message));
    log[level](message);
  });
  session.onClose(() => {
    try {
      // The whole group, so that a command that a template is waiting for ends too.
      if (child.pid) process.kill(-child.pid, 'SIGKILL');
    } catch (error) {
      if (errorCode(error) !== 'ESRCH') log.warning(`cannot end worker ${child.pid}: ${errorCode(error)}`);
    }
  });
  session.push('configure', opts);
  return session;
}
