import { createInterface } from 'node:readline';
import { Writable } from 'node:stream';
import { SaltError } from '@salt-ts/core/internal';
import type { LoginFlags } from './login.js';

/** Asks for what the flags leave out. It talks on standard error, and does not echo the password. */
export async function askLogin(flags: LoginFlags): Promise<{ username: string; password: string }> {
  let isSecret = false;
  const output = new Writable({
    write(chunk: Buffer, _encoding, done) {
      if (!isSecret) process.stderr.write(chunk);
      done();
    },
  });
  const reader = createInterface({ input: process.stdin, output, terminal: process.stdin.isTTY, historySize: 0 });
  const lines = reader[Symbol.asyncIterator]();
  const ask = async (name: string): Promise<string> => {
    reader.setPrompt(`${name}: `);
    reader.prompt();
    isSecret = name === 'password';
    const line = await lines.next();
    if (isSecret || line.done) process.stderr.write('\n');
    if (line.done) throw new SaltError('login-failed', `no ${name} came`, { help: `give it with --${name}` });
    return line.value;
  };
  try {
    return { username: flags.username ?? (await ask('username')), password: flags.password ?? (await ask('password')) };
  } finally {
    reader.close();
  }
}
