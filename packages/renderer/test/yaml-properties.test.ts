import { float, repr, SaltError, type Value } from '@salt-ts/core/internal';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readFull } from '../src/yaml/full-reader.js';
import { dumpJson, dumpYaml, loadJson, loadYaml } from '../src/yaml/index.js';
import { readSubset } from '../src/yaml/subset-reader.js';
import { Declined } from '../src/yaml/subset-scanner.js';

const RUNS = { seed: 3007, numRuns: 400 };

const fragment = fc.constantFrom(
  ...'a|word|long words here|1|0644|1.5|yes|~|é|🧂|x:y|a#b|-x|---|<<|?|*|&|!|%|[|]|{|}|,|"|\'|\\|>|\t|\n|\n\n| |  |: | #|\n- |\n  '.split(
    '|',
  ),
  '|',
);
const text = fc.array(fragment, { maxLength: 30 }).map((parts) => parts.join(''));

const { value } = fc.letrec<{ value: Value }>((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    fc.oneof(
      text,
      fc.string({ unit: 'binary' }),
      fc.constantFrom(null, true, 10n ** 30n),
      fc.integer(),
      fc.double().map(float),
    ),
    fc.array(tie('value'), { maxLength: 4 }),
    fc.array(fc.tuple(text, tie('value')), { maxLength: 4 }).map((entries) => new Map(entries)),
  ),
}));

const dumped = fc
  .tuple(value, fc.constantFrom(true, false, null), fc.constantFrom(undefined, 30))
  .map(([data, flowStyle, width]) => ({ data, text: dumpYaml(data, { flowStyle, width, sortKeys: false }) }));

/** Lines as people write them, at indentations that are often wrong. */
const written = fc
  .array(
    fc.tuple(
      fc.constantFrom('', '', '  ', '  ', '    ', ' '),
      fc.constantFrom('a: ', 'b: ', 'c: ', '"d": ', '- ', '- e: ', '- - ', '<<: ', ''),
      fc.constantFrom(
        '',
        '',
        'x',
        'y z # c',
        '# c',
        '|',
        '>',
        '|+',
        '>-',
        '|2',
        "'q",
        "r'",
        '"s"',
        '[1,',
        '2]',
        '{f: g}',
        '&n',
        '&n {h: i}',
        '*n',
      ),
    ),
    { maxLength: 6 },
  )
  .map((lines) => lines.map((parts) => parts.join('')).join('\n'));

const damaged = fc.tuple(dumped, fc.nat(), fragment).map(([{ text: whole }, place, extra]) => {
  const at = place % whole.length;
  return whole.slice(0, at) + extra + whole.slice(at + 1);
});

test('what the subset reader takes, the full reader reads alike', () => {
  let taken = 0;
  const agree = (source: string): void => {
    const fast = readSubset(source);
    if (fast instanceof Declined) return;
    taken += 1;
    expect(repr(readFull({ file: 'a', text: source }))).toBe(repr(fast));
  };
  fc.assert(
    fc.property(
      fc.oneof(
        written,
        written,
        damaged,
        dumped.map((one) => one.text),
      ),
      agree,
    ),
    { ...RUNS, numRuns: 2000 },
  );
  expect(taken).toBeGreaterThan(500);
});

test('any text gives a value, or an error with a place', () => {
  const isHandled = (source: string): boolean =>
    [loadYaml, loadJson].every((load) => {
      try {
        return load({ file: 'a', text: source }) !== undefined;
      } catch (error) {
        return error instanceof SaltError && error.diagnostics.every(({ span }) => span && span.start <= source.length);
      }
    });
  fc.assert(fc.property(fc.oneof(text, written, damaged), isHandled), RUNS);
});

test('YAML reads back as it was written', () => {
  fc.assert(
    fc.property(dumped, (one) => {
      expect(repr(loadYaml({ file: 'a', text: one.text }))).toBe(repr(one.data));
    }),
    RUNS,
  );
});

test('JSON reads back as it was written', () => {
  const roundTrip = (data: Value, ensureAscii: boolean): void => {
    expect(repr(loadJson({ file: 'a', text: dumpJson(data, { ensureAscii, indent: 1 }) }))).toBe(repr(data));
  };
  fc.assert(fc.property(value, fc.boolean(), roundTrip), RUNS);
});
