import { createPrivateKey } from 'node:crypto';
import { readFileSync, type Stats, statSync } from 'node:fs';
import { join } from 'node:path';
import { KeyStore } from '@salt-ts/control-plane/internal';
import { errorCode } from '@salt-ts/core/internal';
import { NATIVE_FOLDER, rsaKeyPaths } from '@salt-ts/transport/internal';
import { reportUnreadable } from '../tree/sources.js';
import { MOST_SKEW_MS } from './clock.js';
import type { HostCheck } from './host.js';

const SHOWN_IDS = 5;

/** Checks who can read the private keys and change the trusted ones. `uid` is that of the daemon's user. */
export function checkKeys(check: HostCheck, uid: number | undefined): void {
  const { daemon, config, findings } = check;
  const pkiDir = config.text('pki_dir');
  const placesOf = (name: string): string[] => [...rsaKeyPaths(pkiDir, name), join(pkiDir, NATIVE_FOLDER, name)];
  const strangers = config.flag('permissive_pki_access') ? 0o007 : 0o077;
  const present = (paths: string[]): [string, Stats][] =>
    paths.flatMap((path) => {
      const stats = statSync(path, { throwIfNoEntry: false });
      return stats ? [[path, stats] as [string, Stats]] : [];
    });
  const refuse = (name: string, message: string, help: string, path: string): void =>
    findings.add('broken', { kind: 'permission', name, message, help }, path);

  try {
    const privateKeys = present(placesOf(`${daemon.role}.pem`));
    const trusted = daemon.role === 'master' ? ['minions', 'minions_autosign'] : ['minion_master.pub'];
    for (const [path, stats] of [...present([pkiDir, ...trusted.flatMap(placesOf)]), ...privateKeys]) {
      if (stats.mode & strangers & 0o022)
        refuse('keys', `other users can change it: its mode is ${modeOf(stats)}`, 'run chmod go-w on it', path);
      if (uid !== undefined && stats.uid !== 0 && stats.uid !== uid) {
        const note = { kind: 'permission', name: 'keys', message: `it belongs to the user ${stats.uid}` } as const;
        findings.add('warning', { ...note, help: `give it to ${config.text('user')}` }, path);
      }
    }
    for (const [path, stats] of privateKeys) {
      const isOpen = (stats.mode & strangers & 0o044) !== 0;
      if (isOpen)
        refuse('private-key', `its mode, ${modeOf(stats)}, lets other users read it`, 'run chmod 400 on it', path);
      if (stats.mtimeMs > Date.now() + MOST_SKEW_MS) {
        const message = 'this key was written in the future, so the clock has gone back';
        findings.add('warning', { kind: 'clock', name: 'keys', message }, path);
      }
      checkPrivateKey(check, path);
    }
    if (privateKeys.length === 0) {
      findings.add('works', { kind: 'key', name: `${daemon.role}.pem`, message: 'it is made on first start' }, pkiDir);
    }
    if (daemon.role === 'minion') return;
    if (!config.flag('cluster_store')) return checkMinionKeys(check, new KeyStore(pkiDir));
    const note = { kind: 'key', name: 'accepted', message: "minions' keys are in the cluster's database" } as const;
    findings.add('unchecked', { ...note, help: 'see "salt-key -L"' }, daemon.locate('cluster_store'));
  } catch (error) {
    reportUnreadable(pkiDir, error, findings);
  }
}

const modeOf = ({ mode }: Stats): string => (mode & 0o777).toString(8);

function checkPrivateKey({ daemon, findings }: HostCheck, path: string): void {
  const note = { kind: 'key', name: `${daemon.role}.pem` } as const;
  const pem = readFileSync(path, 'utf8');
  if (pem.includes('ENCRYPTED')) {
    const help = 'remove it with "openssl rsa", and keep the file readable by its owner alone';
    return findings.add('unsupported', { ...note, message: 'it is under a passphrase', help }, path);
  }
  try {
    const isRsa = createPrivateKey(pem.trim()).asymmetricKeyType === 'rsa';
    findings.add('works', { ...note, message: isRsa ? "Salt's RSA key, which is kept" : "salt-ts's own key" }, path);
  } catch (error) {
    findings.add('broken', { ...note, message: `it is no private key: ${errorCode(error)}`, help: 'restore it' }, path);
  }
}

function checkMinionKeys({ config, findings }: HostCheck, keys: KeyStore): void {
  const folder = (state: Parameters<KeyStore['list']>[0]): string | undefined => keys.folders(state).at(-1);
  const accepted = keys.list('accepted');
  const onSalt = accepted.filter((id) => !keys.publicKey('accepted', id));
  const note = { kind: 'key', name: 'accepted' } as const;
  if (onSalt.length > 0 && !config.flag('salt_protocol')) {
    const message = `minions that still run Salt could not connect: ${some(onSalt)}`;
    const help = 'set salt_protocol: true, which Salt itself passes over';
    findings.add('broken', { ...note, message, help }, folder('accepted'));
  } else if (accepted.length > 0) {
    const message = `${accepted.length - onSalt.length} of salt-ts, ${onSalt.length} of Salt`;
    findings.add('works', { ...note, message }, folder('accepted'));
  }
  for (const [state, meaning] of [
    ['pending', 'these wait for salt-key -a'],
    ['denied', 'these ids came with a second key'],
  ] as const) {
    const ids = keys.list(state);
    if (ids.length > 0)
      findings.add('warning', { kind: 'key', name: state, message: `${meaning}: ${some(ids)}` }, folder(state));
  }
}

function some(ids: readonly string[]): string {
  return ids.slice(0, SHOWN_IDS).join(', ') + (ids.length > SHOWN_IDS ? ` and ${ids.length - SHOWN_IDS} more` : '');
}
