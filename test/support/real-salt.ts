import { spawn } from 'node:child_process';
import path from 'node:path';
import type { Fleet } from './fleet.js';
import type { Ran } from './sandbox.js';

/** Virtual environments that hold Salt 3007.8 and the newest Salt. A test skips when its own is not named. */
export const SALT_VENV = process.env.SALT_VENV ?? '';
export const SALT_NEWEST_VENV = process.env.SALT_NEWEST_VENV ?? '';

/** Settings under which Salt's daemons start sooner, and come back sooner after a restart. */
export const QUICK_SALT = {
  master: { worker_threads: 3, enable_fqdns_grains: false },
  minion: { enable_fqdns_grains: false, recon_default: 200, recon_max: 500, random_reauth_delay: 1 },
};

/** Starts one of Salt's own commands. Its `kill` reaches all the processes that it has forked. */
export function startSalt(venv: string, command: string, args: string[]) {
  const child = spawn(path.join(venv, 'bin', command), args, {
    detached: true,
    env: { ...process.env, NO_COLOR: '1' },
  });
  const seen: Ran = { code: null, stdout: '', stderr: '' };
  child.stdin.end();
  child.stdout.setEncoding('utf8').on('data', (text) => (seen.stdout += text));
  child.stderr.setEncoding('utf8').on('data', (text) => (seen.stderr += text));
  const ended = new Promise<Ran>((resolve, reject) => {
    child.on('error', reject).on('close', (code) => resolve({ ...seen, code }));
  });
  child.kill = (signal) => {
    try {
      // Salt's daemons take many seconds over a SIGTERM, and may leave workers behind.
      return child.pid !== undefined && process.kill(-child.pid, signal === 'SIGTERM' ? 'SIGKILL' : signal);
    } catch {
      return false;
    }
  };
  return { child, seen, ended };
}

/** As `fleet.launch`, with Salt's own daemon. `fleet.end` and `fleet.stop` end it. */
export function launchSalt(fleet: Fleet, venv: string, name: string) {
  const daemon = startSalt(venv, name === 'master' ? 'salt-master' : 'salt-minion', ['-c', fleet.path(`${name}/etc`)]);
  fleet.daemons.set(name, daemon);
  return daemon;
}

/** As `fleet.tool`, with Salt's own command. */
export function saltTool(fleet: Fleet, venv: string, command: string, ...args: string[]) {
  return startSalt(venv, command, ['-c', fleet.path('master/etc'), ...args]).ended;
}
