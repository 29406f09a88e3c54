import { spawnSync } from 'node:child_process';
import { appendFileSync, mkdirSync } from 'node:fs';
import { userInfo } from 'node:os';
import { dirname } from 'node:path';
import type { Config } from './config.js';

/** A daemon started by root changes to the configured `user`, after handing it the folders it writes. */
export function becomeUser(config: Config): void {
  const user = config.text('user');
  if (process.getuid?.() !== 0 || user === 'root') return;
  const [, , uid, gid] = spawnSync('getent', ['passwd', '--', user], { encoding: 'utf8' }).stdout?.split(':') ?? [];
  if (uid === undefined || gid === undefined) throw config.invalid('user', `names "${user}", who does not exist`);

  const owned = ['pki_dir', 'cachedir', 'sock_dir'].map((key) => config.text(key));
  for (const folder of owned) mkdirSync(folder, { recursive: true, mode: 0o755 });
  for (const [key, mode] of Object.entries({ log_file: 0o640, audit_log_file: 0o600 })) {
    const logFile = config.optionalText(key);
    if (!logFile?.startsWith('/') || logFile.startsWith('/dev/')) continue;
    mkdirSync(dirname(logFile), { recursive: true, mode: 0o755 });
    appendFileSync(logFile, '', { mode });
    owned.push(logFile);
  }
  spawnSync('chown', ['-hR', `${uid}:${gid}`, '--', ...owned]);

  (process as { initgroups?: (user: string, group: number) => void }).initgroups?.(user, Number(gid));
  process.setgid?.(Number(gid));
  process.setuid?.(Number(uid));
  Object.assign(process.env, { HOME: userInfo().homedir, USER: user, LOGNAME: user });
}
