import { Readable } from 'node:stream';
import { afterEach, expect, test, vi } from 'vitest';
import { askLogin, askPassword } from '../src/commands/prompts.js';

/** Gives what has been shown so far. */
function typing(text: string) {
  vi.spyOn(process, 'stdin', 'get').mockReturnValue(Object.assign(Readable.from([text]), { isTTY: true }) as never);
  const write = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  return () => write.mock.calls.map(([chunk]) => String(chunk)).join('');
}

afterEach(() => void vi.restoreAllMocks());

test('a login asks only for what the flags leave out, and does not show the password', async () => {
  const shown = typing('hunter2\n');
  expect(await askLogin({ username: 'ann' })).toEqual({ username: 'ann', password: 'hunter2' });
  expect(shown()).toContain('password: ');
  expect(shown()).not.toMatch(/username|hunter2/);
});

test('both answers of a login may come at once', async () => {
  typing('ann\nhunter2\n');
  expect(await askLogin({})).toEqual({ username: 'ann', password: 'hunter2' });
});

test('input that ends early fails a login, and is an empty password for salt-ssh', async () => {
  typing('');
  await expect(askLogin({})).rejects.toThrow('no username came');
  typing('');
  expect(await askPassword()).toBe('');
});
