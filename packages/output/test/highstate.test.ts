import { type Data, dict, toValue } from '@salt-ts/core/internal';
import { expect, test } from 'vitest';
import { formatOutput } from '../src/internal.js';

type Fields = Record<string, Data>;

/** A run whose states are listed in reverse, so that only `__run_num__` gives their order. */
function run(...states: [id: string, fields: Fields][]): Fields {
  const entries = states.map(([id, fields], order): [string, Data] => [
    `test_|-${id}_|-${id}-${order}_|-nop`,
    {
      result: true,
      comment: 'ok',
      changes: {},
      start_time: '10:00:00.1',
      duration: 600.5,
      __run_num__: order,
      __sls__: 's',
      ...fields,
    },
  ]);
  return Object.fromEntries(entries.reverse());
}

const report = (data: Data, opts: Fields = {}): Promise<string> => formatOutput(toValue(data), 'highstate', dict(opts));
const MIXED = {
  m: run(
    ['clean', {}],
    ['changed', { changes: { a: 1 } }],
    ['failed', { result: false }],
    ['pending', { result: null }],
  ),
};

test('lays out a state and the summary', async () => {
  const state = { comment: 'two\nlines', changes: { diff: 'New file' }, warnings: ['take care '.repeat(8)] };
  expect(await report({ m: run(['a', state]) })).toBe(`m:
----------
          ID: a
    Function: test.nop
        Name: a-0
      Result: True
     Comment: two
              lines
     Started: 10:00:00.1
    Duration: 600.5 ms
     Changes:${'   '}
              ----------
              diff:
                  New file
    Warnings: take care take care take care take care take care take care take
              care take care

Summary for m
------------
Succeeded: 1 (changed=1)
Failed:    0
Warnings:  1
------------
Total states run:     1
Total run time: 600.500 ms
`);
});

test.each<[Fields, string]>([
  [{}, 'ID: clean, ID: changed, ID: failed, ID: pending'],
  [{ state_output: 'terse' }, 'Name: clean-0, Name: changed-1, Name: failed-2, Name: pending-3'],
  [{ state_output: 'terse_id' }, 'Name: clean, Name: changed, Name: failed, Name: pending'],
  [{ state_output: 'mixed' }, 'Name: clean-0, Name: changed-1, ID: failed, Name: pending-3'],
  [{ state_output: 'changes_id' }, 'Name: clean, ID: changed, ID: failed, ID: pending'],
  [{ state_verbose: false }, 'ID: changed, ID: failed, ID: pending'],
  [
    { state_output: 'filter', state_output_exclude: [true], arg: [{ __kwarg__: true, terse: 'None' }] },
    'ID: failed, Name: pending-3',
  ],
])('%j chooses how much to show', async (opts, want) => {
  const text = await report(MIXED, opts);
  expect(text.match(/ID: \S+|(?<=^ {2})Name: \S+/gm)?.join(', ')).toBe(want);
  expect(text).toContain('Succeeded: 3 (unchanged=1, changed=1)\nFailed:    1\n');
});

test.each<[string, Data, Fields, string]>([
  [
    'compile errors',
    { m: ['bad\n --> a.sls:1'] },
    {},
    'm:\n    Data failed to compile:\n----------\n    bad\n     --> a.sls:1\n',
  ],
  ['text', { m: 'busy' }, {}, 'm:\n    busy\n'],
  ['a dict that is no run', { m: { os: 'Debian' } }, {}, 'm:\n    ----------\n    os:\n        Debian\n'],
  ['seconds', MIXED, {}, 'Total run time:   2.402 s\n'],
  [
    'parallel states once',
    { m: run(['a', { __parallel__: true }], ['b', { __parallel__: true }]) },
    {},
    '600.500 ms\n',
  ],
  ['percentages', MIXED, { state_output_pct: true }, 'Success %: 75.0\nFailure %: 25.0\n'],
  [
    'columns',
    MIXED,
    { state_output: 'terse', state_tabular: true },
    '10:00:00.1 [  600.5 ms]       test.nop        Failed    Name: failed-2\n',
  ],
  ['one entry for an ID', { m: run(['a', {}], ['a', {}]) }, { state_compress_ids: true }, 'ID: a (2)\n'],
  [
    'a runner’s run',
    { data: { m_master: run(['a', {}]) }, outputter: 'highstate', retcode: 0 },
    {},
    'Summary for m_master\n',
  ],
  ['a minion named data', { data: run(['a', {}]) }, {}, 'Summary for data\n'],
  [
    'runs inside a step',
    { m: run(['a', { changes: { out: 'highstate', ret: MIXED } }]) },
    {},
    `\n${' '.repeat(24)}ID: failed\n`,
  ],
  ['a failure in red', { m: run(['a', { result: false }]) }, { color: true }, '\x1b[0;31mm:\x1b[0;0m\n'],
])('shows %s', async (_what, data, opts, want) => {
  expect(await report(data, opts)).toContain(want);
});

test('a warning with an excerpt keeps its lines', async () => {
  const lines = ['warning: no "x"', ' --> a.sls:1:3', '1 | - x: 1', '  |   ^'];
  expect(await report({ m: run(['a', { warnings: [lines.join('\n')] }]) })).toContain(
    lines.join(`\n${' '.repeat(14)}`),
  );
});
