import { formatError, toPlain } from '@salt-ts/core/internal';
import { expect, test } from 'vitest';
import { folder } from '../../../test/support/folder.js';
import { COMMON_FLAGS, OUTPUT_FLAGS, parseFlags } from '../src/internal.js';

const COMMAND = { name: 'demo', usage: '', summary: '', flags: { ...COMMON_FLAGS, ...OUTPUT_FLAGS } };

test('flags stand anywhere, may be cut short, and end at --', async () => {
  const parsed = await parseFlags(COMMAND, [
    'a',
    '-ldebug',
    '--out',
    'json',
    '-12',
    '--out-ind=-1',
    '--state-verbose=False',
    '--',
    '--out',
  ]);
  expect(parsed.positionals).toEqual(['a', '-12', '--out']);
  expect(toPlain(parsed.overrides)).toEqual({
    log_level: 'debug',
    output: 'json',
    output_indent: -1,
    state_verbose: false,
  });
});

test.each([
  [['--no-colr'], 'did you mean "--no-color"'],
  [['--out'], 'needs a value'],
  [['-l', 'loud'], 'must be one of'],
  [['--out-indent=wide'], 'needs a number'],
  [['--no-color=1'], 'takes no value'],
])('the flags %j are refused', async (argv, message) => {
  expect(await parseFlags(COMMAND, argv).catch(formatError)).toContain(message);
});

test('a Saltfile gives defaults', async () => {
  const at = folder({ Saltfile: 'demo:\n  config_dir: ./etc\n  output: yaml\nother:\n  x: 1' });
  const { flags } = await parseFlags(COMMAND, ['--saltfile', at('Saltfile'), '--out=json']);
  expect(flags).toMatchObject({ configDir: './etc', output: 'json' });
});
