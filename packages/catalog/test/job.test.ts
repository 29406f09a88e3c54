import { expect, test } from 'vitest';
import { newJid } from '../src/internal.js';

test('job ids have 20 digits and rise', () => {
  const jids = Array.from({ length: 2000 }, newJid);
  expect(jids.filter((jid, index) => !/^20\d{18}$/.test(jid) || jid <= (jids[index - 1] ?? ''))).toEqual([]);
});
