import { readFile } from 'node:fs/promises';
import { type Context, gpgFunctionSpecs, implementFunctions } from '@salt-ts/catalog/internal';
import { SaltError } from '@salt-ts/core/internal';
import { mustRun, runProgram } from '../host/run.js';
import { gpgCall, type Key, type KeyringArguments, parseKeys } from './keyring.js';

/** In the order of GnuPG's numbers for them, from 1. */
const TRUST_LEVELS = ['expired', 'unknown', 'not_trusted', 'marginally', 'fully', 'ultimately'];

type Which = '--list-keys' | '--list-secret-keys';
type KeyArguments = KeyringArguments & { readonly keyid: string | undefined; readonly fingerprint: string | undefined };

async function listKeys({ opts }: Context, args: KeyringArguments, which: Which): Promise<Key[]> {
  return parseKeys(
    await mustRun(...gpgCall(opts, args, ['--with-colons', '--fixed-list-mode', '--fingerprint', which])),
  );
}

async function findKey(context: Context, args: KeyArguments, which: Which): Promise<Key | false> {
  const [id, fingerprint] = [args.keyid?.toUpperCase(), args.fingerprint?.toUpperCase()];
  const isIt = (key: Key): boolean => key.fingerprint === fingerprint || key.keyid === id || key.keyid.slice(8) === id;
  return (await listKeys(context, args, which)).find(isIt) ?? false;
}

export default implementFunctions(gpgFunctionSpecs, {
  list_keys: (context, args) => listKeys(context, args, '--list-keys'),
  list_secret_keys: (context, args) => listKeys(context, args, '--list-secret-keys'),
  get_key: (context, args) => findKey(context, args, '--list-keys'),
  get_secret_key: (context, args) => findKey(context, args, '--list-secret-keys'),
  async import_key({ opts }, args) {
    if (!args.text === !args.filename) throw new SaltError('invalid-argument', 'give one of "text" and "filename"');
    const keys = args.filename ? await readFile(args.filename) : args.text;
    const { code, stdout, stderr } = await runProgram(...gpgCall(opts, args, ['--status-fd', '1', '--import'], keys));
    // The lowest four bits say what was new about a key.
    const news = Array.from(stdout.matchAll(/^\[GNUPG:\] IMPORT_OK (\d+)/gm), ([, reason]) => Number(reason) % 16);
    if (code !== 0 || news.length === 0) return { res: false, message: `The import failed: ${stderr.trim()}` };
    // Trees look for "already exist" in this.
    return {
      res: true,
      message: news.some(Boolean) ? 'The keys were imported' : 'The keys already exist in the keyring',
    };
  },
  async trust_key(context, args) {
    const { keyid, trust_level } = args;
    if ((keyid === undefined) === (args.fingerprint === undefined))
      throw new SaltError('invalid-argument', 'give one of "keyid" and "fingerprint"');
    const key = await findKey(context, args, '--list-keys');
    if (!key) return { res: false, message: `The keyring has no key ${keyid ?? args.fingerprint}` };
    const { fingerprint } = key;
    const line = `${fingerprint}:${TRUST_LEVELS.indexOf(trust_level) + 1}:\n`;
    await mustRun(...gpgCall(context.opts, args, ['--import-ownertrust'], line));
    return { res: true, message: `The owner's trust is now ${trust_level}`, fingerprint };
  },
});
