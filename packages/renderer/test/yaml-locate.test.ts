import { isDict, positionOf, toValue, type Value } from '@salt-ts/core/internal';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { dumpYaml, locateInYaml } from '../src/yaml/index.js';
import { locateByLines } from '../src/yaml/locate-by-lines.js';

const key = fc.constantFrom('a', 'b', 'a b', 'c.d');
const { dict } = fc.letrec((tie) => ({
  dict: fc.dictionary(key, tie('node'), { minKeys: 1 }),
  node: fc.oneof({ maxDepth: 4 }, fc.nat(), tie('dict'), fc.array(tie('node'), { maxLength: 3 })),
}));

function* pathsToNumbers(value: Value, path: Value[] = []): Generator<Value[]> {
  const members = isDict(value) ? [...value] : Array.isArray(value) ? [...value.entries()] : [];
  for (const [step, member] of members) yield* pathsToNumbers(member, [...path, step]);
  if (typeof value === 'number' && typeof path.at(-1) === 'string') yield path;
}

test('indentation leads to the line where the parser finds the value', () => {
  const property = fc.property(dict, (data) => {
    const value = toValue(data as never);
    const source = { file: 'a', text: dumpYaml(value, { flowStyle: false }) };
    for (const path of pathsToNumbers(value)) {
      const span = locateByLines(source, path, 'key');
      expect(span && positionOf(span).line).toBe(positionOf(locateInYaml(source, path)).line);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});

test.each<[Value[], 'key' | 'value', string]>([
  [['web', 'pkg.installed', 0, 'name'], 'value', 'nginx'],
  [['web', 'pkg.installed', 0, 'name'], 'key', 'name'],
  [['web', 'pkg.installed', 7], 'value', 'pkg.installed'],
  [[80, 'inherited'], 'value', '"yes"'],
  [[80, 'empty'], 'value', 'empty'],
])('locates the %j %s', (path, part, want) => {
  const text = 'base: &b {inherited: "yes"}\nweb:\n  pkg.installed:\n    - name: nginx\n80:\n  <<: *b\n  empty:\n';
  const { start, end } = locateInYaml({ file: 'a', text }, path, part);
  expect(text.slice(start, end)).toBe(want);
});
