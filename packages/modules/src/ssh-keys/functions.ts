import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { type Args, type Context, implementFunctions, sshFunctionSpecs } from '@salt-ts/catalog/internal';
import { type Dict, dict } from '@salt-ts/core/internal';
import { listUsers } from '../host/accounts.js';
import { readLines } from '../host/line-file.js';
import {
  type AuthorizedKey,
  keyStatus,
  parseKeyLine,
  readKey,
  readKeySource,
  withKeys,
  withoutKeys,
} from './authorized-keys.js';
import { fingerprintOf, userKeyFile, writeKeyFile } from './key-file.js';
import { forgetHost, hostStatus, readHostKeys, recordHost, scanHost, withFingerprints } from './known-hosts.js';

interface AuthFile {
  readonly user: string;
  readonly config: string;
}

const NO_DETAILS = { enc: 'ssh-rsa', comment: '' };

function linesOf({ user, config }: AuthFile): string[] {
  return readLines(userKeyFile(user, config).path);
}

function sourceKeys(
  context: Context,
  { source, saltenv }: Args<typeof sshFunctionSpecs.check_key_file.params>,
): Promise<AuthorizedKey[]> {
  return readKeySource(context, source, saltenv, NO_DETAILS);
}

async function authorize(file: AuthFile, keys: readonly AuthorizedKey[]): Promise<string> {
  const lines = linesOf(file);
  const statuses = keys.map((key) => keyStatus(lines, key));
  if (statuses.every((status) => status === 'exists')) return 'no change';
  await writeKeyFile(userKeyFile(file.user, file.config), withKeys(lines, keys));
  return statuses.includes('update') ? 'replace' : 'new';
}

async function withdraw(file: AuthFile, keys: readonly AuthorizedKey[]): Promise<string> {
  const lines = linesOf(file);
  const kept = withoutKeys(lines, keys);
  if (kept.length === lines.length) return 'Key not present';
  await writeKeyFile(userKeyFile(file.user, file.config), kept);
  return 'Key removed';
}

function describeKeys(file: AuthFile, algorithm: string): Dict {
  const keys = linesOf(file).flatMap((line) => parseKeyLine(line) ?? []);
  return new Map(
    keys.map(({ key, enc, comment, options }) => [
      key,
      dict({ enc, comment, options, fingerprint: fingerprintOf(key, algorithm) }),
    ]),
  );
}

export default implementFunctions(sshFunctionSpecs, {
  auth_keys(_context, { user, config, fingerprint_hash_type }) {
    const users = user ?? listUsers().map(({ name }) => name);
    const listed = users.map((name) => [name, describeKeys({ user: name, config }, fingerprint_hash_type)] as const);
    return user?.length === 1 ? listed[0]?.[1] : new Map(listed.filter(([, keys]) => keys.size > 0));
  },
  check_key: (_context, args) => keyStatus(linesOf(args), readKey(args.key, args)),
  check_key_file: async (context, args) =>
    new Map((await sourceKeys(context, args)).map((key) => [key.key, keyStatus(linesOf(args), key)])),
  set_auth_key: (_context, args) => authorize(args, [readKey(args.key, args)]),
  set_auth_key_from_file: async (context, args) => authorize(args, await sourceKeys(context, args)),
  rm_auth_key: (_context, args) => withdraw(args, [readKey(args.key, NO_DETAILS)]),
  rm_auth_key_from_file: async (context, args) => withdraw(args, await sourceKeys(context, args)),
  host_keys(_context, args) {
    const keys: Dict = new Map();
    for (const name of readdirSync(args.keydir).sort()) {
      const [, type, suffix] = /^ssh_host_(.+)_key(\.pub|-cert\.pub)?$/.exec(name) ?? [];
      if (type === undefined || (!suffix && !args.private) || (suffix === '-cert.pub' && !args.certs)) continue;
      keys.set(type + (suffix ?? ''), readLines(join(args.keydir, name)).join('\n'));
    }
    return keys;
  },
  get_known_host_entries: (_context, args) =>
    withFingerprints(readHostKeys({ ...args, name: args.hostname }), args.fingerprint_hash_type),
  recv_known_host_entries: async (_context, args) =>
    withFingerprints(await scanHost({ ...args, name: args.hostname }), args.fingerprint_hash_type),
  check_known_host: (_context, args) => hostStatus(readHostKeys({ ...args, name: args.hostname }), args),
  async set_known_host(_context, args) {
    const host = { ...args, name: args.hostname };
    const known = readHostKeys(host);
    if (hostStatus(known, host) === 'exists')
      return { status: 'exists', keys: withFingerprints(known, args.fingerprint_hash_type) };
    return { status: 'updated', ...(await recordHost(host)) };
  },
  async rm_known_host(_context, args) {
    await forgetHost({ ...args, name: args.hostname });
    return { status: 'removed', comment: `The keys of ${args.hostname} were forgotten` };
  },
});
