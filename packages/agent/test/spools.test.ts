import fs from 'node:fs';
import path from 'node:path';
import { loggerFrom } from '@salt-ts/core/internal';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { folder } from '../../../test/support/folder.js';
import { Spools } from '../src/jobs/spools.js';

const JID = '20260309140559123456';

function minion() {
  const at = folder();
  const warnings: string[] = [];
  const log = loggerFrom((_level, message) => warnings.push(message));
  /** `a b` are two separate masters, and `a,b` stand in for each other. */
  const open = (masters: string) =>
    new Spools(
      at(),
      masters.split(' ').map((list) => list.split(',')),
      log,
    );
  const start = (masters: string) => open(masters).groups.map(({ spool }) => path.basename(spool));
  const write = (name: string, text = '') => {
    fs.mkdirSync(path.dirname(at(name)), { recursive: true });
    fs.writeFileSync(at(name), text);
  };
  return { open, start, write, warnings };
}

test.each([
  ['a first start finds the spools of a release that kept no record', ['a:1 b:2'], 'spool spool-b%3A2'],
  ['reordered', ['a b', 'b a'], 'spool-b spool'],
  ['one put in front', ['a', 'b a'], 'spool-b spool'],
  ['the first removed', ['a b', 'b'], 'spool-b'],
  ['removed, and back after another came', ['a b', 'b', 'c b', 'c b a'], 'spool-c spool-b spool'],
  ['a new address', ['a', 'z'], 'spool'],
  ['a new address for the second', ['a b', 'z a'], 'spool-b spool'],
  ['an old address, used for another master', ['a b', 'a z', 'a z b'], 'spool spool-b spool-b+'],
  ['failover in any order', ['a,b', 'c,b'], 'spool'],
  ['to failover and back', ['a b', 'b,a', 'a b'], 'spool spool-b'],
])('%s', (_what, starts, expected) => {
  expect(starts.map(minion().start).at(-1)?.join(' ')).toBe(expected);
});

test('no two masters share a spool, and one that stays listed keeps its own', () => {
  const lists = fc.array(fc.shuffledSubarray('a b c d e'.split(' '), { minLength: 1 }), { maxLength: 5 });
  const property = fc.property(lists, (starts) => {
    const { start } = minion();
    let before = new Map<string, string>();
    for (const masters of starts) {
      const spools = start(masters.join(' '));
      expect(new Set(spools).size).toBe(masters.length);
      expect(spools).toEqual(masters.map((master, at) => before.get(master) ?? spools[at]));
      before = new Map(masters.map((master, at) => [master, spools[at] ?? '']));
    }
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
});

test.each([
  ['a c', 'spool-b spool-c'],
  ['balancer', 'spool-b'],
  ['c b a', 'spool-c spool-b spool'],
])("a cluster's spool is still served by %s", (masters, expected) => {
  const { open, start, write } = minion();
  write('cluster-v1-one', 'spool-b');
  const spools = open('a b c');
  expect([...spools.groups].map((group) => spools.handOver('one', group))).toEqual([true, false, true]);
  expect(spools.groups.map((group) => group.masters)).toEqual([['b', 'a', 'c']]);
  expect(start(masters).join(' ')).toBe(expected);
});

test('returns that no master is listed for, and a damaged record, are warned of', () => {
  const { start, write, warnings } = minion();
  start('a b');
  write(`spool/${JID}`);
  start('b');
  write('spools-v1.json', '[{"master": "b", "spool": "../elsewhere", "isListed": true}]');
  expect(start('b')).toEqual(['spool']);
  expect(warnings).toEqual([
    expect.stringMatching(/spool stay unsent until a is served again$/),
    expect.stringContaining('spools-v1.json is damaged'),
  ]);
});
