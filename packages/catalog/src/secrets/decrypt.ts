import { isUtf8 } from 'node:buffer';
import {
  type Dict,
  diagnosticsOf,
  isDict,
  isOrdered,
  knownSecrets,
  markOrdered,
  messageOf,
  SaltError,
  type Span,
  truthy,
  type Value,
} from '@salt-ts/core/internal';
import type { Cipher, DataPath } from '@salt-ts/renderer/internal';
import type { Context } from '../context.js';

const PGP_MESSAGE = /(-----BEGIN PGP MESSAGE-----[^]*?-----END PGP MESSAGE-----)/;
const NACL_VALUE = /^NACL\[([^]*)\]\n?$/;
/** Each gpg message costs a process, and a master decrypts the same ones for every minion. */
const gpgCache = new Map<string, { readonly until: number; readonly plain: Uint8Array }>();

/** A copy of `data` with each ciphertext in it decrypted. `locate` gives the place of a value that fails. */
export async function decryptData(
  context: Context,
  cipher: Cipher,
  data: Value,
  locate?: (path: DataPath) => Span | undefined,
): Promise<Value> {
  const decryptText = cipher === 'gpg' ? decryptMessages : decryptBox;
  async function visit(value: Value, path: DataPath): Promise<Value> {
    if (typeof value === 'string') {
      return decryptText(context, value).catch((error: unknown) => {
        throw new SaltError(diagnosticsOf(error).map((one) => ({ ...one, span: locate?.(path) })));
      });
    }
    if (Array.isArray(value)) {
      const items: Value[] = [];
      for (const [index, item] of value.entries()) items.push(await visit(item, [...path, index]));
      return items;
    }
    if (!isDict(value)) return value;
    const copy: Dict = isOrdered(value) ? markOrdered(new Map()) : new Map();
    for (const [key, item] of value) copy.set(await visit(key, [...path, key]), await visit(item, [...path, key]));
    return copy;
  }
  return context.offline ? data : visit(data, []);
}

/** Decrypted bytes as a value. Text is masked from now on. */
export function revealed({ secrets }: Pick<Context, 'secrets'>, bytes: Uint8Array): string | Uint8Array {
  if (!isUtf8(bytes)) return new Uint8Array(bytes);
  const text = Buffer.from(bytes).toString();
  knownSecrets.add(text);
  secrets?.add(text);
  return text;
}

/** A minion that had its own text decrypted could read every secret that it has seen encrypted. */
export function refuseClaimed({ claims = [] }: Pick<Context, 'claims'>, ciphertext: string): void {
  const bare = (text: string): string => text.replace(/\\n|\s/g, '');
  const wanted = bare(ciphertext);
  const holds = (value: Value): boolean =>
    typeof value === 'string'
      ? bare(value).includes(wanted)
      : (isDict(value) || Array.isArray(value)) && [...value].some(holds);
  if (claims.some(holds))
    throw new SaltError('cannot-decrypt', 'this ciphertext came from a minion, so it is not decrypted');
}

async function decryptBox(context: Context, text: string): Promise<Value> {
  const ciphertext = NACL_VALUE.exec(text)?.[1];
  if (ciphertext === undefined) return text;
  refuseClaimed(context, ciphertext);
  const { NaclBoxes } = await import('./nacl.js');
  return revealed(context, new NaclBoxes(context.opts).decrypt(ciphertext));
}

/** As in Salt, a text that held a message loses the newlines at its end. */
async function decryptMessages(context: Context, text: string): Promise<Value> {
  const parts = text.split(PGP_MESSAGE);
  if (parts.length === 1) return text;
  const pieces: Uint8Array[] = [];
  for (const [index, part] of parts.entries())
    pieces.push(index % 2 ? await decryptMessage(context, part) : Buffer.from(part));
  let bytes = Buffer.concat(pieces);
  while (bytes.at(-1) === 0x0a) bytes = bytes.subarray(0, -1);
  return isUtf8(bytes) ? bytes.toString() : new Uint8Array(bytes);
}

async function decryptMessage(context: Context, message: string): Promise<Uint8Array> {
  const { opts, log } = context;
  refuseClaimed(context, message);
  const kept = gpgCache.get(message);
  try {
    const isKept = kept !== undefined && kept.until > Date.now();
    const plain = isKept ? kept.plain : await (await import('./gpg.js')).gpgDecrypt(opts, message);
    if (!isKept && truthy(opts.get('gpg_cache'))) {
      gpgCache.set(message, { plain, until: Date.now() + Number(opts.get('gpg_cache_ttl') ?? 86400) * 1000 });
    }
    revealed(context, plain);
    return plain;
  } catch (error) {
    if (truthy(opts.get('gpg_decrypt_must_succeed') ?? true)) throw error;
    log.warning(messageOf(error));
    return Buffer.from(message);
  }
}
