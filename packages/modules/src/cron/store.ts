import { SaltError } from '@salt-ts/core/internal';
import { findUser } from '../accounts/users.js';
import { operand } from '../host/operands.js';
import { mustRun, runProgram } from '../host/run.js';

/** Only root may name a user, even itself. */
function crontab(user: string): string[] {
  const isSelf = process.getuid?.() !== 0 && findUser(user)?.uid === process.getuid?.();
  return isSelf ? ['crontab'] : ['crontab', '-u', operand('user', user)];
}

/** Any failure but "there is none" throws: taken for an empty crontab, it would have the real one overwritten. */
export async function readCrontab(user: string): Promise<string> {
  if (!findUser(user)) return '';
  const { code, stdout, stderr } = await runProgram([...crontab(user), '-l']);
  if (code === 0 || /no crontab for|can't open '.*': No such file/.test(stderr)) return stdout;
  throw new SaltError('program-failed', `cannot read the crontab of ${user}: ${stderr.trim()}`);
}

export async function writeCrontab(user: string, text: string): Promise<void> {
  if (text.includes('\ufffd'))
    throw new SaltError('bad-encoding', `the crontab of ${user} is not UTF-8, so it is left as it is`);
  await mustRun([...crontab(user), '-'], { stdin: text });
}
