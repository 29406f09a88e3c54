import fc from 'fast-check';
import { expect, test } from 'vitest';
import { IniDocument } from '../../src/ini/document.js';

test.each<[string, string, Record<string, string>, string]>([
  ['keeps blank lines and adds none', '[a]\n\nx=1\n\n\ny=2\n; c\n\n', { x: '2' }, '[a]\nx = 2\n\n\ny = 2\n; c\n'],
  [
    'puts a new option in place of its example',
    '[a]\n#n=0\n;m=0\n## o = 0\n#o=1\nx=1\n',
    { m: '1', n: '2', o: '3' },
    '[a]\nn = 2\n;m=0\no = 3\n#o=1\nx = 1\nm = 1\n',
  ],
  ['moves an option up to its example', '[a]\n#x=0\ny=1\nx=1\n', { x: '3' }, '[a]\nx = 3\ny = 1\n'],
  ['keeps a blank line within a value', '[a]\nx=1\n\n  y=2\n', { z: '3' }, '[a]\nx = 1\n\n  y=2\nz = 3\n'],
  ['does not make a line part of a value', '[a]\n#x=0\n  y=2\n', { x: '3' }, '[a]\n#x=0\n  y = 2\n  x = 3\n'],
])('an INI file %s', (_why, before, settings, after) => {
  const document = new IniDocument(before, '=');
  document.update(new Map([['a', new Map(Object.entries(settings))]]));
  expect(document.format('\n', true)).toBe(after);
});

test('an INI file reads the same after it is written', () => {
  const line = fc.constantFrom(
    '[a]',
    '[b] ; note',
    'k=1',
    'k = 2',
    '  j=3',
    '  more',
    '# c',
    '#k=0',
    '#j=0',
    '',
    'bare',
  );
  const property = fc.property(fc.array(line), (written) => {
    const document = new IniDocument(written.join('\n'), '=');
    expect(new IniDocument(document.format('\r\n', true), '=').toDict()).toEqual(document.toDict());
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
