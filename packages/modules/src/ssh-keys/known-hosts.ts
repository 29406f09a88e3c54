import { createHmac, randomBytes } from 'node:crypto';
import { isAbsolute } from 'node:path';
import type { Args, sshKnownHostsStateSpecs } from '@salt-ts/catalog/internal';
import { SaltError } from '@salt-ts/core/internal';
import { readLines, splitLines } from '../host/line-file.js';
import { operand, optionIf } from '../host/operands.js';
import { runProgram } from '../host/run.js';
import type { KeyStatus } from './authorized-keys.js';
import { fingerprintOf, type KeyFile, keyType, userKeyFile, writeKeyFile } from './key-file.js';

export type HostArgs = Args<typeof sshKnownHostsStateSpecs.present.params>;
export type Host = Pick<HostArgs, 'name' | 'port'>;
type Place = Pick<HostArgs, 'user' | 'config'>;

export type HostKey = {
  /** As written in the file. */
  readonly hostname: string;
  readonly key: string;
  readonly enc: string;
  readonly fingerprint?: string;
};

function knownHostsFile({ user, config }: Place): KeyFile {
  if (user) return userKeyFile(user, config ?? '.ssh/known_hosts');
  if (config !== undefined && !isAbsolute(config))
    throw new SaltError('invalid-argument', 'with no "user", "config" must be an absolute path');
  return { path: config ?? '/etc/ssh/ssh_known_hosts' };
}

function hostLabel({ name, port }: Host): string {
  if (/[\s,#]/.test(operand('host', name))) throw new SaltError('bad-name', `"${name}" is not the name of one host`);
  return port === undefined || port === 22 ? name.toLowerCase() : `[${name.toLowerCase()}]:${port}`;
}

function hashLabel(label: string, salt = randomBytes(20).toString('base64')): string {
  return `|1|${salt}|${createHmac('sha1', Buffer.from(salt, 'base64')).update(label).digest('base64')}`;
}

function isLabel(written: string, label: string): boolean {
  return written.startsWith('|1|')
    ? written === hashLabel(label, written.split('|')[2])
    : written.toLowerCase() === label;
}

/** Lines with a marker, such as `@revoked`, say something else about a host and are left alone. */
function parseLine(line: string): HostKey | undefined {
  const [, hostname, enc, key] = /^\s*([^#@\s]\S*)\s+(\S+)\s+(\S+)/.exec(line) ?? [];
  return hostname && enc && key ? { hostname, key, enc } : undefined;
}

export function findHostKeys(lines: readonly string[], host: Host): HostKey[] {
  const label = hostLabel(host);
  return lines
    .flatMap((line) => parseLine(line) ?? [])
    .filter(({ hostname }) => hostname.split(',').some((one) => isLabel(one, label)));
}

/** Other hosts on the same line keep their key. */
export function withoutHost(lines: readonly string[], host: Host, enc?: string): string[] {
  const label = hostLabel(host);
  return lines.flatMap((line) => {
    const entry = parseLine(line);
    if (!entry || (enc !== undefined && entry.enc !== enc)) return [line];
    const others = entry.hostname.split(',').filter((one) => !isLabel(one, label));
    return others.length === 0 ? [] : [line.replace(entry.hostname, () => others.join(','))];
  });
}

export function withFingerprints(keys: readonly HostKey[], algorithm: string): HostKey[] | null {
  return keys.length > 0 ? keys.map((key) => ({ ...key, fingerprint: fingerprintOf(key.key, algorithm) })) : null;
}

/** The length of a hexadecimal fingerprint tells an MD5 one, which older trees give without saying so. */
function hasFingerprint({ key }: HostKey, wanted: string, algorithm: string): boolean {
  const hex = (text: string): string => text.replace(/^MD5:/, '').replaceAll(':', '').toLowerCase();
  if (wanted.startsWith('SHA256:'))
    return hex(fingerprintOf(key, 'sha256')) === Buffer.from(wanted.slice(7), 'base64').toString('hex');
  return hex(fingerprintOf(key, hex(wanted).length === 32 ? 'md5' : algorithm)) === hex(wanted);
}

export function hostStatus(
  known: readonly HostKey[],
  args: Pick<HostArgs, 'key' | 'fingerprint' | 'fingerprint_hash_type'> & Partial<HostArgs>,
): KeyStatus {
  const fits = (one: HostKey): boolean => {
    if (args.key) return one.key === args.key;
    return args.fingerprint
      ? hasFingerprint(one, args.fingerprint, args.fingerprint_hash_type)
      : !args.enc || one.enc === keyType(args.enc);
  };
  return known.length === 0 ? 'add' : known.some(fits) ? 'exists' : 'update';
}

export async function scanHost(
  args: Host & Pick<HostArgs, 'enc' | 'timeout' | 'hash_known_hosts'>,
): Promise<HostKey[]> {
  const label = hostLabel(args);
  const type = args.enc && (args.enc.startsWith('ecdsa') ? 'ecdsa' : keyType(args.enc));
  const { stdout } = await runProgram([
    'ssh-keyscan',
    '-T',
    String(args.timeout),
    ...optionIf('-p', args.port),
    ...optionIf('-t', type),
    '--',
    args.name,
  ]);
  return splitLines(stdout)
    .flatMap((line) => parseLine(line) ?? [])
    .map((key) => ({ ...key, hostname: args.hash_known_hosts ? hashLabel(label) : label }));
}

async function obtainKeys(args: HostArgs): Promise<HostKey[]> {
  if (args.key) {
    if (!args.enc) throw new SaltError('missing-argument', '"key" needs "enc"');
    if (/\s/.test(args.key)) throw new SaltError('bad-key', '"key" must be one word, without its type or comment');
    return [
      {
        hostname: args.hash_known_hosts ? hashLabel(hostLabel(args)) : hostLabel(args),
        enc: keyType(args.enc),
        key: args.key,
      },
    ];
  }
  const scanned = withFingerprints(await scanHost(args), args.fingerprint_hash_type);
  if (!scanned) throw new SaltError('no-host-key', `${hostLabel(args)} gave no host key`);
  // A fingerprint vouches for one key, and not for the others that came with it.
  const { fingerprint } = args;
  const trusted = scanned.filter((key) => !fingerprint || hasFingerprint(key, fingerprint, args.fingerprint_hash_type));
  if (trusted.length === 0)
    throw new SaltError('wrong-host-key', `no key of ${hostLabel(args)} has the fingerprint ${fingerprint}`);
  return trusted;
}

export async function recordHost(args: HostArgs): Promise<{ old: HostKey[] | null; new: HostKey[] }> {
  const keys = await obtainKeys(args);
  const file = knownHostsFile(args);
  const lines = readLines(file.path);
  const kept = withoutHost(lines, args, args.enc ? keys[0]?.enc : undefined);
  await writeKeyFile(file, [...kept, ...keys.map(({ hostname, enc, key }) => `${hostname} ${enc} ${key}`)]);
  return { old: withFingerprints(findHostKeys(lines, args), args.fingerprint_hash_type), new: keys };
}

export function readHostKeys(args: Host & Place): HostKey[] {
  return findHostKeys(readLines(knownHostsFile(args).path), args);
}

export async function forgetHost(args: Host & Place): Promise<void> {
  const file = knownHostsFile(args);
  if (readHostKeys(args).length > 0) await writeKeyFile(file, withoutHost(readLines(file.path), args));
}
