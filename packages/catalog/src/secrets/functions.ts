import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { dict, type Dict, errorCode, isDict, knownSecrets, SaltError, str, type Value } from '@salt-ts/core/internal';
import type { Context } from '../context.js';
import { implementFunctions } from '../functions.js';
import specs from '../specs/data/nacl.js';
import { refuseClaimed, revealed } from './decrypt.js';
import { base64, NaclBoxes, newSecretKey, publicKeyOf } from './nacl.js';

type Keys = { readonly [name in 'box_type' | 'sk' | 'sk_file' | 'pk' | 'pk_file']?: string | undefined };

export default implementFunctions(specs, {
  keygen: ({ opts }, keys) => keygen(opts, keys),
  enc: (context, { data, ...keys }) => encrypt(context, data, keys),
  dec: (context, { data, ...keys }) => decrypt(context, data, keys),
  enc_file: async (context, { name, out, ...keys }) =>
    deliver(await encrypt(context, await read(context, name), keys), out),
  dec_file: async (context, { name, out, ...keys }) =>
    deliver(await decrypt(context, (await read(context, name)).toString(), keys), out),
  sealedbox_encrypt: (context, { data, ...keys }) => encrypt(context, data, { ...keys, box_type: 'sealedbox' }),
  sealedbox_decrypt: (context, { data, ...keys }) => decrypt(context, data, { ...keys, box_type: 'sealedbox' }),
  secretbox_encrypt: (context, { data, ...keys }) => encrypt(context, data, { ...keys, box_type: 'secretbox' }),
  secretbox_decrypt: (context, { data, ...keys }) => decrypt(context, data, { ...keys, box_type: 'secretbox' }),
});

async function boxesOf({ opts, pillar }: Context, keys: Keys): Promise<NaclBoxes> {
  const inPillar = opts.has('nacl.config') ? undefined : (await pillar()).get('nacl.config');
  return new NaclBoxes(opts, dict(keys), isDict(inPillar) ? inPillar : new Map());
}

async function encrypt(context: Context, data: Value, keys: Keys): Promise<string> {
  return (await boxesOf(context, keys)).encrypt(data instanceof Uint8Array ? data : Buffer.from(str(data)));
}

async function decrypt(context: Context, data: string, keys: Keys): Promise<string | Uint8Array> {
  refuseClaimed(context, data);
  return revealed(context, (await boxesOf(context, keys)).decrypt(data));
}

function keygen(opts: Dict, { sk_file, pk_file }: Keys): Dict | string {
  if (sk_file === undefined) {
    if (pk_file !== undefined) throw new SaltError('missing-argument', 'pk_file needs sk_file as well');
    const key = newSecretKey();
    knownSecrets.add(base64(key));
    return dict({ sk: base64(key), pk: base64(publicKeyOf(key)) });
  }
  const publicFile = pk_file ?? `${sk_file}.pub`;
  if (existsSync(publicFile)) throw new SaltError('file-exists', `${publicFile} is already there, and is not replaced`);
  const isNew = !existsSync(sk_file);
  if (isNew) create(sk_file, base64(newSecretKey()), 0o600);
  create(publicFile, base64(publicKeyOf(new NaclBoxes(opts, dict({ sk_file })).key('sk'))), 0o644);
  return isNew ? `saved sk_file:${sk_file}  pk_file: ${publicFile}` : `saved pk_file: ${publicFile}`;
}

async function read({ files }: Context, name: string): Promise<Buffer> {
  const file = name.startsWith('salt://') ? await files.localPath(name.slice('salt://'.length), 'base') : name;
  if (file === undefined || !existsSync(file)) throw new SaltError('missing-file', `there is no file ${name}`);
  return readFileSync(file);
}

function deliver(result: string | Uint8Array, out: string | undefined): Value {
  if (out === undefined) return result;
  create(out, result, 0o600);
  return `Wrote: ${out}`;
}

function create(file: string, data: string | Uint8Array, mode: number): void {
  try {
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    writeFileSync(file, data, { flag: 'wx', mode, flush: true });
  } catch (error) {
    const reason = errorCode(error) === 'EEXIST' ? 'it is already there' : errorCode(error);
    throw new SaltError('cannot-write', `cannot create ${file}: ${reason}`);
  }
}
