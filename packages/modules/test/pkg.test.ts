import { dict, toPlain, toValue } from '@salt-ts/core/internal';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parseDisplay } from '../src/alternatives/link-group.js';
import { parseConstraints, satisfies } from '../src/pkg/constraints.js';
import * as apk from '../src/pkg/providers/apk.js';
import * as apt from '../src/pkg/providers/apt-output.js';
import * as dnf from '../src/pkg/providers/dnf.js';
import { planInstall } from '../src/pkg/states/installed.js';
import { readTargets } from '../src/pkg/targets.js';
import { compareApk, compareDebian, comparePacman, compareRpm } from '../src/pkg/versions.js';

describe.each([
  [
    'dpkg',
    compareDebian,
    '1.0~~ 1.0~rc1 1.0 1.0-1 1.0-1+b1 1.0-2 1.0a 1.0+dfsg 1.0.1 1.9 1.10 99999999999999999998 99999999999999999999 1:0.1',
  ],
  ['rpm', compareRpm, '1.0~rc1 1.0-1 1.0-1.el9 1.0-2 1.0^git1 1.0a 1.0.1 1.9 1.10 1:0.1'],
  ['pacman', comparePacman, '1.0a 1.0b 1.0beta 1.0rc 1.0-1 1.0-2 1.0.a 1.0.1 1.10 1:0.1'],
  ['apk', compareApk, '1.0_alpha 1.0_rc1 1.0_rc2 1.0 1.0-r1 1.0-r10 1.0_p1 1.0a 1.0.1 1.10'],
])('the versions of %s', (_tool, compare, ascending) => {
  test('are in the documented order', () => {
    const versions = ascending.split(' ');
    for (const [i, a] of versions.entries()) {
      for (const [j, b] of versions.entries()) expect([a, b, compare(a, b)]).toEqual([a, b, Math.sign(i - j)]);
    }
  });

  test('compare the same from either side', () => {
    const version = fc.stringMatching(/^(\d:)?\d[\d.a-c~+_]{0,6}(-r?\d)?$/);
    fc.assert(
      fc.property(version, version, (a, b) => compare(a, b) + compare(b, a) === 0),
      { seed: 1 },
    );
  });
});

test.each([
  ['1.2-3', '1.2-3', {}, true],
  ['1.2-3', '1.2', {}, false],
  ['1.2-3', '1.2*', {}, true],
  ['1.3-1', '1.2*', {}, false],
  ['1.3-1', '1.2.*', { allowUpdates: true }, true],
  ['1.1-1', '1.2*', { allowUpdates: true }, false],
  ['2:1.2-3', '1.2-3', {}, true],
  ['2:1.2-3', '1.2-3', { ignoreEpoch: false }, false],
  ['2:1.2-3', '1:1.2-3', {}, false],
  ['1.5', '>=1.2, <2, !=1.4', {}, true],
  ['1.4', '>=1.2,<2,!=1.4', {}, false],
])('%s against %s with %j is %s', (version, wanted, rules, expected) => {
  expect(satisfies(version, parseConstraints(wanted), { compare: compareDebian, ...rules })).toBe(expected);
});

describe('targets', () => {
  const manager = { normalizeName: (name: string) => name.replace(':amd64', '') };

  test.each([
    [
      { name: 'a:amd64,b', version: '1' },
      [
        { name: 'a', version: '1' },
        { name: 'b', version: '1' },
      ],
    ],
    [
      { name: 'id', pkgs: toValue(['a', { b: 2 }, { c: null }, 'a']) },
      [{ name: 'a' }, { name: 'b', version: '2' }, { name: 'c' }],
    ],
    [{ name: 'id', pkgs: [] }, []],
    [{ name: 'id', sources: [dict({ a: '/a.deb' })] }, [{ name: 'a', source: '/a.deb' }]],
  ])('are read from %j', (naming, targets) => {
    expect(readTargets(manager, naming)).toEqual(targets);
  });

  test.each([
    [{ name: '-y' }, 'cannot start with'],
    [{ pkgs: [['a']] }, 'each item'],
    [{ sources: ['a'] }, 'no source for a'],
    [{ pkgs: ['a'], sources: ['b'] }, 'not both'],
  ])('are refused in %j', (naming, message) => {
    expect(() => readTargets(manager, naming)).toThrow(message);
  });
});

test.each([
  ['has it', { name: 'a' }, {}, true, undefined],
  ['lacks it', { name: 'b' }, {}, null, { b: { old: '', new: 'installed' } }],
  ['lacks it, and may only upgrade', { name: 'b' }, { only_upgrade: true }, true, undefined],
  ['has an older one than the latest', { name: 'a', version: 'latest' }, {}, null, { a: { old: '', new: '2' } }],
  ['is offered no latest', { name: 'b', version: 'latest' }, {}, false, undefined],
  ['lacks only the hold', { name: 'a' }, { hold: true }, null, undefined],
])('the plan for a host that %s', (_why, target, args, result, changes) => {
  const facts = {
    targets: [target],
    installed: new Map([['a', ['1']]]),
    offered: new Map([['a', '2']]),
    held: new Set<string>(),
    compare: compareDebian,
    refreshed: false,
  };
  const plan = planInstall({ name: target.name, ...args }, facts);
  const outcome = 'outcome' in plan ? plan.outcome : plan.dryRun;
  expect([outcome.result, outcome.changes && toPlain(toValue(outcome.changes))]).toEqual([result, changes]);
});

test("dpkg's list tells installed, left over, broken and held packages apart", () => {
  const rows = [
    'install ok installed\ta\tamd64\t1',
    'hold ok triggers-pending\ta\ti386\t2',
    'deinstall ok config-files\tb\tamd64\t3',
    'install ok half-configured\tc\tamd64\t4',
    'purge ok installed\tp\tamd64\t6',
  ];
  expect(apt.parseInventory(rows.join('\n'), (name) => name.replace(':amd64', ''))).toEqual({
    installed: new Map([
      ['a', ['1']],
      ['a:i386', ['2']],
      ['p', ['6']],
    ]),
    leftovers: new Map([['b', ['3']]]),
    toPurge: new Map([['p', ['6']]]),
    broken: new Map([['c', ['4']]]),
    held: new Set(['a:i386']),
  });
});

test.each<[string, (text: string) => unknown, string, unknown]>([
  [
    'apt-get update',
    apt.parseRefresh,
    'Hit:1 http://a x InRelease\nGet:2 http://b y Packages [1,024 kB]\nErr:3 http://c z Release\n  404',
    {
      lists: new Map([
        ['http://a x InRelease', null],
        ['http://b y Packages', true],
      ]),
      failed: ['http://c z Release'],
    },
  ],
  [
    'apt-cache policy',
    apt.parseCandidates,
    'a:i386:\n  Installed: 1\n  Candidate: 2\nv:\n  Installed: (none)\n  Candidate: (none)\n',
    new Map([['a:i386', '2']]),
  ],
  [
    'a diverted file',
    apt.parseOwner,
    'diversion by dash from: /bin/sh\ndiversion by dash to: /bin/sh.distrib\ndash:amd64: /bin/sh\n',
    'dash',
  ],
  [
    "yum's wrapped rows",
    dnf.parseListing,
    'Available Packages\na-long-name.x86_64\n     1:2.0-1.el7    base\nb.src  1-1  source\nb.noarch  1-1  @epel\nObsoleting Packages\nc.noarch 1-1 base\n',
    [
      ['a-long-name.x86_64', '1:2.0-1.el7'],
      ['b.noarch', '1-1'],
    ],
  ],
  [
    'the locks of dnf 4, yum and dnf 5',
    dnf.parseVersionLocks,
    'Last metadata check\na-b-0:1.0-1.*\n2:c-1-1.el7.*\n!d-0:1-1.*\nPackage name: e\nevr = 1-1\n',
    ['a-b', 'c', 'e'],
  ],
  [
    "yum's group",
    dnf.parseGroup,
    'Group: Kit\n Mandatory Packages:\n   =a\n   +b\n Optional Packages:\n    c\n',
    { mandatory: ['a', 'b'], default: [], optional: ['c'], conditional: [] },
  ],
  [
    "dnf 5's group",
    dnf.parseGroup,
    'Id                 : kit\nDefault packages   : a\n                   : b\n',
    { mandatory: [], default: ['a', 'b'], optional: [], conditional: [] },
  ],
  [
    'apk info',
    apk.parsePackages,
    'WARNING: no cache\nmusl-1.2.4_git20230717-r4\nfont-adobe-100dpi-1.0.4-r0\n',
    [
      ['musl', '1.2.4_git20230717-r4'],
      ['font-adobe-100dpi', '1.0.4-r0'],
    ],
  ],
  [
    'apk version',
    apk.parseUpgrades,
    'Installed:          Available:\nlibssl3-3.1.4-r1    < 3.1.4-r5 \n',
    new Map([['libssl3', '3.1.4-r5']]),
  ],
  [
    "Red Hat's alternatives",
    parseDisplay,
    'java - status is auto.\n link currently points to /a\n/a - family j.x86_64 priority 1\n slave b: /b\n/c - priority 2\n',
    { automatic: true, choices: ['/a', '/c'] },
  ],
])('reads %s', (_what, parse, text, expected) => {
  expect(parse(text)).toEqual(expected);
});
