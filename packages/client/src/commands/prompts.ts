import { createInterface } from 'node:readline';
import { Writable } from 'node:stream';
import { SaltError } from '@salt-ts/core/internal';
import type { LoginFlags } from './login.js';

/** Gives undefined when the input ends without an answer. */
type Ask = (prompt: string, isSecret: boolean) => Promise<string | undefined>;

/** Talks on standard error, and does not echo a secret. The questions share a reader, which may read ahead. */
async function interview<T>(questions: (ask: Ask) => Promise<T>): Promise<T> {
  let isHidden = false;
  const output = new Writable({
    write(chunk: Buffer, _encoding, done) {
      if (!isHidden) process.stderr.write(chunk);
      done();
    },
  });
  const reader = createInterface({ input: process.stdin, output, terminal: process.stdin.isTTY, historySize: 0 });
  reader.on('SIGINT', () => process.exit(130));
  const lines = reader[Symbol.asyncIterator]();
  try {
    return await questions(async (prompt, isSecret) => {
      reader.setPrompt(prompt);
      reader.prompt();
      isHidden = isSecret;
      const line = await lines.next();
      if (isSecret || line.done) process.stderr.write('\n');
      return line.done ? undefined : line.value;
    });
  } finally {
    reader.close();
  }
}

/** Asks for what the flags leave out. */
export function askLogin(flags: LoginFlags): Promise<{ username: string; password: string }> {
  return interview(async (ask) => {
    const field = async (name: 'username' | 'password'): Promise<string> => {
      const answer = flags[name] ?? (await ask(`${name}: `, name === 'password'));
      if (answer === undefined)
        throw new SaltError('login-failed', `no ${name} came`, { help: `give it with --${name}` });
      return answer;
    };
    return { username: await field('username'), password: await field('password') };
  });
}

export async function askPassword(): Promise<string> {
  return (await interview((ask) => ask('Password: ', true))) ?? '';
}
