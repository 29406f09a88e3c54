import { join } from 'node:path';
import { runProgram } from '@salt-ts/config/internal';
import { type Dict, SaltError, str } from '@salt-ts/core/internal';

const TIMEOUT_SECONDS = 30;

/** Decrypts one armoured message with the keys in `gpg_keydir`. */
export async function gpgDecrypt(opts: Dict, message: string): Promise<Uint8Array> {
  const keydir = str(opts.get('gpg_keydir') || join(str(opts.get('config_dir') ?? '/etc/salt'), 'gpgkeys'));
  const argv = ['gpg', '--homedir', keydir, '--batch', '--quiet', '--no-tty', '--decrypt'];
  const stdin = message.replaceAll('\\n', '\n');
  const { code, stdout, stderr } = await runProgram(argv, { stdin, timeout: TIMEOUT_SECONDS, encoding: 'latin1' });
  // gpg also fails for a sound message whose signer it does not know.
  const isSound =
    code === 0 ||
    (stdout !== '' && /^gpg: Can't check signature/m.test(stderr) && !/decryption failed|manipulated/.test(stderr));
  if (isSound) return Buffer.from(stdout, 'latin1');
  const reason = stderr
    .trim()
    .split('\n')
    .at(-1)
    ?.replace(/^gpg: /, '');
  throw new SaltError('cannot-decrypt', `gpg cannot decrypt this value: ${reason}`, {
    help: `gpg_keydir is ${keydir}`,
  });
}
