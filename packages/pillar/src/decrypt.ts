import { decrypt } from '@salt-ts/catalog/internal';
import { type Dict, diagnosticsOf, isDict, SaltError, str, type Value } from '@salt-ts/core/internal';
import type { Cipher } from '@salt-ts/renderer/internal';
import type { PillarJob } from './environment.js';
import { emptyLike, type Stack } from './layers.js';

/** Decrypts what lies under the keys that `decrypt_pillar` lists. */
export async function decryptListed(
  { context, diagnostics }: PillarJob,
  stack: Stack,
  override: Dict | undefined,
): Promise<Stack> {
  const { opts } = context;
  // On a master the override is the minion's word, like its grains.
  const guarded = context.claims && override ? { ...context, claims: [...context.claims, override] } : context;
  const delimiter = str(opts.get('decrypt_pillar_delimiter') ?? ':');
  const entries = [opts.get('decrypt_pillar') ?? []]
    .flat()
    .flatMap((one): [Value, Value][] => (isDict(one) ? [...one] : [[one, null]]));
  let { data } = stack;
  for (const [key, renderer] of entries) {
    try {
      const cipher = cipherNamed(opts, renderer ?? opts.get('decrypt_pillar_default') ?? 'gpg');
      data = await replaced(data, str(key).split(delimiter), (value) => decrypt(guarded, cipher, value));
    } catch (error) {
      const summary = `the pillar key "${str(key)}" could not be decrypted`;
      diagnostics.push(
        ...diagnosticsOf(error).map((one) => ({ ...one, message: `${summary}: ${one.message}`, summary })),
      );
    }
  }
  return { ...stack, data };
}

function cipherNamed(opts: Dict, name: Value): Cipher {
  const allowed = [opts.get('decrypt_pillar_renderers') ?? 'gpg'].flat();
  if ((name === 'gpg' || name === 'nacl') && allowed.includes(name)) return name;
  throw new SaltError('bad-config', `"${str(name)}" must be gpg or nacl, and be listed in decrypt_pillar_renderers`);
}

/** A copy of `data` with the value at `path` changed, if there is one. */
async function replaced(
  data: Dict,
  [step, ...rest]: readonly string[],
  change: (value: Value) => Promise<Value>,
): Promise<Dict> {
  const copy = emptyLike(data);
  for (const [key, value] of data) {
    if (str(key) !== step) copy.set(key, value);
    else if (rest.length === 0) copy.set(key, await change(value));
    else copy.set(key, isDict(value) ? await replaced(value, rest, change) : value);
  }
  return copy;
}
