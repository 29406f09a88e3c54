import { dict } from '@salt-ts/core/internal';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compileTarget, TargetError, type TargetType } from '../src/index.js';
import { compileMatcher, listRanges } from '../src/internal.js';

const minion = {
  id: 'web1',
  grains: {
    os: 'Arch ARM',
    cores: 8,
    fqdn: 'web1.test',
    roles: ['live', { tier: 'gold' }],
    link: { to: 'db:5432' },
    ipv4: ['10.1.2.3'],
    ipv6: ['fd00::5'],
  },
  pillar: { role: 'prod-web', debug: false },
};

const nodegroups = {
  web: 'web*',
  ids: ['db1', 'web1'],
  either: 'web1 or db1',
  both: 'N@web and N@ids',
  loop: 'a or N@loop',
  broken: 'a and',
};

test.each<[TargetType, string | string[], boolean]>([
  ['glob', 'web[0-3]', true],
  ['glob', 'web', false],
  ['pcre', 'web', true],
  ['pcre', 'eb', false],
  ['list', 'db1, web1', true],
  ['list', 'db1 web1', true],
  ['list', ['web*', 'web10'], false],
  ['grain', 'os:arch a*', true],
  ['grain', 'cores:8', true],
  ['grain', 'roles:tier:gold', true],
  ['grain', 'link:to:db:5432', true],
  ['grain', 'link:to', true],
  ['grain', 'constructor:*', false],
  ['grain_pcre', 'os:(?:Debian|Arch)', true],
  ['pillar', 'debug:False', true],
  ['pillar_pcre', 'role:web', false],
  ['pillar_exact', 'role:prod*', false],
  ['pillar_exact', 'role:prod-web', true],
  ['ipcidr', '10.1.0.0/16', true],
  ['ipcidr', '10.1.*', true],
  ['ipcidr', '10.1.20.*', false],
  ['ipcidr', 'fd00:0::5', true],
  ['nodegroup', 'both', true],
  ['range', '%ids', true],
  ['compound', 'web* or db* and cache*', true],
  ['compound', '( web* or db* ) and cache*', false],
  ['compound', 'web* not G|@link|to|db:*', false],
  ['compound', ['G@os:Arch ARM', 'and', 'not', 'L@db1'], true],
  ['compound', 'X@web1', false],
  ['compound', 'not N@both', false],
  // Salt pastes this group in as it stands: web1 or db1 and cache*.
  ['compound', 'N@either and cache*', true],
  ['compound', '( N@either ) and cache*', false],
  ['compound_pillar_exact', 'I@role:prod* or J@role:.*', false],
])('%s %j', (type, expression, expected) => {
  expect(compileTarget(expression, { type, nodegroups }).matches(minion)).toBe(expected);
});

test.each([
  ['', 0, 'empty'],
  ['a and', 5, 'must follow "and"'],
  ['a or or b', 5, 'found "or"'],
  ['a AND b', 2, 'found "AND"'],
  ['a and ( b', 6, 'never closed'],
  ['a )', 2, 'closes nothing'],
  ['a or E@web(', 5, 'never closed'],
  ['a or P@os:(', 5, 'never closed'],
  ['a or G@os', 5, 'lacks a value'],
  ['S@10.1.2.3/24', 0, 'host bits'],
  ['a or N@wbe', 5, 'no nodegroup "wbe"'],
  ['N@loop', 0, 'loop > loop'],
  ['b or N@broken', 5, 'in nodegroup "broken"'],
  ['R@a..b', 0, 'range server'],
])('%j is malformed at %i', (expression, position, words) => {
  expect(() => compileTarget(expression, { nodegroups })).toThrow(
    expect.objectContaining({ position, message: expect.stringContaining(words) }),
  );
});

test('a minion needs only an id', () => {
  expect(compileTarget('web1 and not G@os:* and not S@10.0.0.0/8').matches({ id: 'web1' })).toBe(true);
});

test('tells what it reads, and writes nodegroups out for a minion', () => {
  const matcher = compileMatcher('N@g', { nodegroups: dict({ g: 'P@os:a.* or web1' }) });
  expect(matcher).toMatchObject({
    readsGrains: true,
    readsPillar: false,
    readsRegex: true,
    standalone: { type: 'compound', expression: ['P@os:a.*', 'or', 'web1'] },
  });
  expect(compileMatcher('I@a:b')).toMatchObject({ readsGrains: false, readsPillar: true, readsRegex: false });
});

test('ranges are listed for the caller to look up, and match by id or fqdn', () => {
  expect(listRanges('R@a..b or N@g', { nodegroups: dict({ g: 'R@%c' }) })).toEqual(['a..b', '%c']);
  const matches = (hosts: string[]) => compileTarget('%c', { type: 'range', expandRange: () => hosts }).matches(minion);
  expect([['web1'], ['x', 'web1.test'], ['x'], []].map(matches)).toEqual([true, true, false, false]);
});

test('refuses what would exhaust the stack or the memory', () => {
  const doubling = Object.fromEntries(
    Array.from({ length: 40 }, (_, n) => [`g${n}`, n === 0 ? 'a' : `N@g${n - 1} or N@g${n - 1}`]),
  );
  expect(() => compileTarget('N@g39', { nodegroups: doubling })).toThrow(TargetError);
  expect(() => compileTarget('( '.repeat(50_000))).toThrow(TargetError);
  expect(() => compileTarget(`G@${'*:'.repeat(50_000)}`)).toThrow(TargetError);
  expect(compileTarget(`${'a or '.repeat(50_000)}web1`).matches(minion)).toBe(true);
});

test('wildcard keys do not multiply the work on deep grains', () => {
  const grains = Array.from({ length: 40 }).reduce<object>((inner) => ({ k: inner }), { k: 'y' });
  expect(compileTarget(`G@${'*:'.repeat(60)}x`).matches({ id: 'a', grains })).toBe(false);
});

test('an expression means what its tree means', () => {
  type Tree = { text: string; holds: boolean; binds: number };
  const within = (part: Tree, binds: number) => (part.binds < binds ? `( ${part.text} )` : part.text);
  const { tree } = fc.letrec<{ tree: Tree }>((tie) => ({
    tree: fc.oneof(
      { maxDepth: 5 },
      fc.boolean().map((holds) => ({ text: holds ? 'web*' : 'G@cores:9', holds, binds: 3 })),
      tie('tree').map((a) => ({ text: `not ${within(a, 2)}`, holds: !a.holds, binds: 2 })),
      fc
        .tuple(tie('tree'), tie('tree'))
        .map(([a, b]) => ({ text: `${within(a, 1)} and ${within(b, 1)}`, holds: a.holds && b.holds, binds: 1 })),
      fc
        .tuple(tie('tree'), tie('tree'))
        .map(([a, b]) => ({ text: `${a.text} or ${b.text}`, holds: a.holds || b.holds, binds: 0 })),
    ),
  }));
  fc.assert(
    fc.property(tree, ({ text, holds }) => compileTarget(text).matches(minion) === holds),
    { seed: 1, numRuns: 500 },
  );
});

test('any run of words compiles, or is refused at a position inside it', () => {
  const word = fc.oneof(
    fc.constantFrom('and', 'or', 'not', '(', ')'),
    fc
      .tuple(fc.constantFrom('', 'G@', 'P@', 'E@', 'S@', 'N@', 'L@'), fc.string({ maxLength: 5 }))
      .map((parts) => parts.join('')),
  );
  const isHandled = (words: string[]) => {
    try {
      return typeof compileTarget(words.join(' '), { nodegroups }).matches(minion) === 'boolean';
    } catch (error) {
      return error instanceof TargetError && error.position <= words.join(' ').length;
    }
  };
  fc.assert(fc.property(fc.array(word, { maxLength: 5 }), isHandled), { seed: 1, numRuns: 1000 });
});

test.each([
  ['web* and G@role:a', ['web1']],
  ['web* or G@role:a', ['web1', 'db1']],
  ['not ( web* or I@role:a )', ['db1']],
  ['not ( web* and I@role:a )', ['web1', 'db1']],
  ['L@db1 and not not S@10.0.0.1 not G@role:a', ['db1']],
])('without their data, %s may match %j', (expression, ids) => {
  expect(['web1', 'db1'].filter(compileMatcher(expression).mayMatch)).toEqual(ids);
});
