import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { existsSync, mkdirSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Config } from '@salt-ts/config/internal';
import { SaltError } from '@salt-ts/core/internal';
import type { Host } from './roster.js';

/** ssh asks this program instead of a person. It declines anything but a secret, and so every unknown host key. */
const ASKPASS = `#!/bin/sh
case $1 in
  *fingerprint* | *yes/no*) echo no ;;
  *assphrase*) printf '%s\\n' "$SALT_TS_PASSPHRASE" ;;
  *) printf '%s\\n' "$SALT_TS_PASSWORD" ;;
esac
`;

/** Makes text one word for a POSIX shell. */
export const quoted = (text: string): string => `'${text.replaceAll("'", String.raw`'\''`)}'`;

/** The key that Salt's salt-ssh makes and deploys. */
export const defaultKeyPath = (config: Config): string => join(config.text('pki_dir'), 'ssh/salt-ssh.rsa');

function askpassPath(config: Config): string {
  const folder = join(config.text('cachedir'), 'ssh');
  const [path, draft] = [join(folder, 'askpass'), join(folder, `askpass.${process.pid}`)];
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  writeFileSync(draft, ASKPASS, { mode: 0o700 });
  renameSync(draft, path);
  return path;
}

function argumentsFor(config: Config, host: Host, hasSecret: boolean): string[] {
  const forwardsAgent = host.priv === 'agent-forwarding';
  const key = forwardsAgent ? undefined : (host.priv ?? [defaultKeyPath(config)].find(existsSync));
  // The first value that ssh is given for an option wins, so the operator's own come first.
  const options = [
    ...host.ssh_options,
    ...(config.flag('no_host_keys') ? ['UserKnownHostsFile=/dev/null', 'GlobalKnownHostsFile=/dev/null'] : []),
    ...(config.flag('no_host_keys') || config.flag('ignore_host_keys') ? ['StrictHostKeyChecking=no'] : []),
    ...(host.identities_only ? ['IdentitiesOnly=yes'] : []),
    ...(hasSecret ? ['NumberOfPasswordPrompts=1'] : ['BatchMode=yes']),
    ...(host.user === undefined ? [] : [`User=${host.user}`]),
    ...(host.port === undefined ? [] : [`Port=${host.port}`]),
    `ConnectTimeout=${Math.ceil(host.timeout)}`,
    'ServerAliveInterval=15',
    'LogLevel=ERROR',
  ];
  return [
    '-T',
    ...options.flatMap((option) => ['-o', option]),
    ...(key === undefined ? [] : ['-i', key]),
    ...(forwardsAgent ? ['-A'] : []),
    ...(host.remote_port_forwards?.split(',') ?? []).flatMap((forward) => ['-R', forward]),
  ];
}

/** Runs a command on a host with the system's OpenSSH, so that ssh_config, agents and jump hosts apply. */
export function startSsh(config: Config, host: Host, command: string): ChildProcessWithoutNullStreams {
  const address = host.host ?? host.id;
  // ssh hands these two to a shell when ssh_config has a ProxyCommand.
  const odd = [address, host.user ?? ''].find((word) => /^-|[\s'"`$;&|<>(){}]/.test(word));
  if (odd !== undefined) throw new SaltError('bad-roster', `"${odd}" cannot be the name of a host or a user`);
  const hasSecret = host.passwd !== undefined || host.priv_passwd !== undefined;
  const secrets = hasSecret && {
    SSH_ASKPASS: askpassPath(config),
    SSH_ASKPASS_REQUIRE: 'force',
    SALT_TS_PASSWORD: host.passwd ?? '',
    SALT_TS_PASSPHRASE: host.priv_passwd ?? '',
  };
  const child = spawn('ssh', [...argumentsFor(config, host, hasSecret), '--', address, command], {
    env: { ...process.env, ...secrets },
  });
  // When ssh ends early, its exit code and its message tell why.
  child.stdin.on('error', () => {});
  return child;
}

export interface Ended {
  readonly code: number;
  readonly stderr: string;
}

export function endOf(child: ChildProcessWithoutNullStreams): Promise<Ended> {
  let stderr = '';
  child.stderr.setEncoding('utf8').on('data', (text: string) => (stderr += text));
  return new Promise((resolve) => {
    child.on('error', (error) => resolve({ code: 255, stderr: `cannot run ssh: ${error.message}` }));
    child.on('close', (code) => resolve({ code: code ?? 255, stderr }));
  });
}
