import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Config } from '@salt-ts/config/internal';
import { defaultKeyPath, quoted } from './openssh.js';
import { type HostWork, rawCommand } from './run-on-hosts.js';

// The blank line keeps the key apart from a last line that has no newline.
const AUTHORISE =
  'umask 077; read -r key; mkdir -p .ssh && { grep -qxF "$key" .ssh/authorized_keys 2>/dev/null || printf "\\n%s\\n" "$key" >>.ssh/authorized_keys; }';

/** Adds the master's public key to the login's authorized_keys before the work. The key is made if there is none. */
export function afterKeyDeploy(config: Config, work: HostWork): HostWork {
  return async (host) => {
    const key = host.priv ?? defaultKeyPath(config);
    if (!existsSync(key)) {
      mkdirSync(dirname(key), { recursive: true, mode: 0o700 });
      execFileSync('ssh-keygen', ['-q', '-t', 'rsa', '-N', '', '-C', 'salt-ssh', '-f', key]);
    }
    const deployed = await rawCommand(config, `sh -c ${quoted(AUTHORISE)}`, readFileSync(`${key}.pub`, 'utf8'))(host);
    return deployed.retcode === 0 ? work(host) : deployed;
  };
}
