import fs from 'node:fs';
import { expect, test } from 'vitest';
import { holds } from '../../src/file/content.js';

const MISSTATED = '/proc/sys/kernel/ostype';

test.skipIf(!fs.existsSync(MISSTATED))('a file that misstates its size is compared by its content', () => {
  const { size } = fs.statSync(MISSTATED);
  const answers = ['Linux\n', 'Linux', 'Linux\n\n', ''].map((text) => holds(MISSTATED, size, Buffer.from(text)));
  expect(answers).toEqual([true, false, false, false]);
});
