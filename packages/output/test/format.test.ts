import { readFileSync } from 'node:fs';
import { type Data, dict, float, markOrdered, toValue } from '@salt-ts/core/internal';
import { expect, test } from 'vitest';
import { folder } from '../../../test/support/folder.js';
import { checkOutputter, formatOutput, printOutput } from '../src/internal.js';

const format = (data: Data, outputter: string, opts: Record<string, Data> = {}): Promise<string> =>
  formatOutput(toValue(data), outputter, dict(opts));

test.each<[string, Data, Record<string, Data>, string]>([
  ['nested', { m: { b: 'x\ny', a: [] } }, {}, 'm:\n    ----------\n    a:\n    b:\n        x\n        y\n'],
  ['nested', markOrdered(dict({ b: 1, a: float(2) })), {}, 'b:\n    1\na:\n    2.0\n'],
  ['nested', [null, ['a\nb'], { k: 1 }], {}, '- None\n|_\n  - a\n    b\n|_\n  ----------\n  k:\n      1\n'],
  ['nested', { m: true }, { color: true }, '\x1b[0;36mm\x1b[0;0m:\n    \x1b[0;1;33mTrue\x1b[0;0m\n'],
  ['nested', { m: '' }, { color: true, _retcode: 1 }, '\x1b[0;31mm\x1b[0;0m:\n'],
  ['nested', '\x1b[31mred\x1b[2J', { strip_colors: false }, '\x1b[31mred\\x1b[2J\n'],
  ['json', { m: [1] }, {}, '{\n    "m": [\n        1\n    ]\n}\n'],
  ['json', { m: ['é', new Uint8Array([255])] }, { output_indent: -1 }, `{"m": ["é", "b'\\\\xff'"]}\n`],
  ['yaml', { m: { b: ['yes'], a: null } }, {}, "m:\n  a: null\n  b:\n  - 'yes'\n"],
  ['yaml', { m: [1] }, { output_indent: -1 }, '{m: [1]}\n'],
  ['txt', { m: 'a\nb', n: [true] }, {}, 'm: a\nm: b\nn: [True]\n'],
  ['raw', { m: ['a'] }, {}, "{'m': ['a']}\n"],
  ['pprint', { n: 1, m: 2 }, {}, "{'m': 2, 'n': 1}\n"],
  ['newline_values_only', { m: ['a', 2], n: true }, {}, 'a\n2\nTrue\n'],
  ['quiet', { m: true }, {}, ''],
  ['no_return', { m: 'offline' }, {}, 'm:\n    offline\n'],
  [
    'key',
    { minions_pre: { c: 'aa:bb' }, minions: ['b', 'a'] },
    {},
    'Accepted Keys:\na\nb\nUnaccepted Keys:\nc:  aa:bb\n',
  ],
  ['key', { other: 1 }, {}, 'other:\n    1\n'],
  [
    'table',
    { m: [{ os_name: 'a', up: true }, { up: false }] },
    { 'out.table.separate_rows': false },
    'm:\n----------\n    | Os Name |   Up  |\n    -------------------\n    |    a    |  True |\n    |         | False |\n',
  ],
  [
    'profile',
    { m: { 'a_|-x_|-x_|-f': { result: true, duration: 1.5 } } },
    { 'out.table.separate_rows': false, 'out.table.has_header': false },
    '    | name | mod.fun | duration (ms) |\n    |  x   |   a.f   |        1.5000 |\n',
  ],
])('%s shows %j with %j', async (outputter, data, opts, want) => {
  expect(await format(data, outputter, opts)).toBe(want);
});

const TERMINAL_OUTPUTTERS = [
  'nested',
  'highstate',
  'json',
  'yaml',
  'txt',
  'raw',
  'pprint',
  'key',
  'table',
  'profile',
  'no_return',
];
const ODD = 'x\x1b[2J\x9b\u202e\nweb2:\nweb2: ok';
const oddState = {
  result: false,
  comment: ODD,
  warnings: [ODD],
  changes: { [ODD]: ODD },
  start_time: ODD,
  duration: ODD,
};

test.each(TERMINAL_OUTPUTTERS)('%s lets no return drive the terminal or forge a heading', async (outputter) => {
  const returns: Data[] = [
    { [ODD]: ODD },
    { minions: [ODD] },
    { m: [{ [ODD]: ODD }] },
    { m: { [Array(4).fill(ODD).join('_|-')]: oddState } },
  ];
  for (const data of returns) {
    for (const mode of ['full', 'terse']) {
      expect(await format(data, outputter, { state_output: mode })).not.toMatch(/[\x1b\x9b\u202e]|^web2:/m);
    }
  }
});

test('newline_values_only, which has no headings, lets no return drive the terminal', async () => {
  expect(await format({ m: ODD, n: [ODD] }, 'newline_values_only')).toMatch(/^x[^\x1b\x9b\u202e]+ok\n$/);
});

test('a colour theme replaces codes', async () => {
  const theme = folder({ theme: "GREEN: '1;35'\n" })('theme');
  expect(await format('a', 'nested', { color: true, color_theme: theme })).toBe('\x1b[1;35ma\x1b[0;0m\n');
});

test.each([
  [false, 'a: 1\nb: 2\n'],
  [true, 'old\na: 1\nb: 2\n'],
])('the output file gets every return, with append %s', async (append, want) => {
  const file = folder({ out: 'old\n' })('out');
  const opts = dict({ output: 'txt', output_file: file, output_file_append: append });
  await printOutput(dict({ a: 1 }), 'nested', opts);
  await printOutput(dict({ b: 2 }), 'nested', opts);
  expect(readFileSync(file, 'utf8')).toBe(want);
});

test('a misspelt outputter gets a suggestion', () => {
  expect(checkOutputter('json')).toBeUndefined();
  expect(checkOutputter('jsno')?.diagnostics[0]?.help).toContain('json');
});
