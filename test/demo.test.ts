import fs from 'node:fs';
import { expect, test } from 'vitest';
import { run } from './support/sandbox.js';

test('the demo applies its tree, and then changes nothing', async () => {
  const { code, stdout } = await run('salt-ts', ['demo']);
  const [first, second] = stdout.split('A second run');
  expect(code).toBe(0);
  expect(first).toContain('Succeeded: 3 (changed=3)');
  expect(second).toMatch(/Succeeded: 3\n/);
  expect(second).not.toContain('changed=');
  expect(fs.existsSync(/ in (\S+)/.exec(stdout)?.[1] ?? '/')).toBe(false);
});
