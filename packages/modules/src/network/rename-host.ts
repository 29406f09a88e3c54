import { SaltError } from '@salt-ts/core/internal';
import { hostname } from 'node:os';
import { writeFileAtomically } from '../host/atomic-write.js';
import { mustRun } from '../host/run.js';
import { systemFiles } from '../host/system-files.js';

export async function renameHost(name: string): Promise<true> {
  if (!/^[A-Za-z\d][\w.-]{0,63}$/.test(name))
    throw new SaltError('invalid-argument', `"${name}" cannot be a host's name`);
  const old = hostname();
  if (systemFiles.exists('/run/systemd/system')) await mustRun(['hostnamectl', 'set-hostname', name]);
  else {
    await mustRun(['hostname', name]);
    await writeFileAtomically('/etc/hostname', `${name}\n`);
  }
  // Latin-1 gives back every byte as it was, whatever the file's encoding.
  const hosts = systemFiles.bytes('/etc/hosts')?.toString('latin1') ?? '';
  const renamed = renameInHosts(hosts, old, name);
  if (renamed !== hosts) await writeFileAtomically('/etc/hosts', Buffer.from(renamed, 'latin1'));
  return true;
}

/** Replaces the old name and its short form, outside comments. `localhost` must stay, whatever the host was called. */
export function renameInHosts(hosts: string, old: string, name: string): string {
  const short = (full: string): string => full.replace(/\..*/, '');
  if (short(old) === 'localhost') return hosts;
  return hosts.replace(/#.*|(?<=[ \t])[^\s#]+/g, (word) =>
    word === old ? name : word === short(old) ? short(name) : word,
  );
}
