import fc from 'fast-check';
import { expect, test } from 'vitest';
import { hashPassword, passwordMatches } from '../src/postgres/passwords.js';
import { parseCsv } from '../src/postgres/psql.js';

test("COPY's CSV is read back whatever the fields hold", () => {
  const field = fc.string({ unit: fc.constantFrom('a', ',', '"', '\n', '\r', 'é') });
  const write = (text: string) => (/[",\n\r]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
  const property = fc.property(fc.array(fc.tuple(field, field)), (rows) => {
    const csv = [['x', 'y'], ...rows].map((row) => `${row.map(write).join(',')}\n`).join('');
    expect(parseCsv(csv).map((row) => [...row.values()])).toEqual(rows);
  });
  fc.assert(property, { seed: 1 });
});

test.each(['md5', 'scram-sha-256'] as const)('a %s hash matches only its own password', (hashing) => {
  const hash = hashPassword('ann', 'right', hashing);
  const tries = ['right', hash, 'wrong'].map((password) => passwordMatches('ann', password, hashing, hash));
  expect(tries).toEqual([true, true, false]);
});
