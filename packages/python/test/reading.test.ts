import { expect, test } from 'vitest';
import { moduleNamesIn, providedModules } from '../src/internal.js';

test.each([
  ['no __virtual__', 'def f():\n    return "other"\n', []],
  ['__virtualname__', '__virtualname__ = "pkg"\n', ['pkg']],
  ['an annotated one', "__virtualname__: str = 'pkg'\r\n", ['pkg']],
  ['a byte order mark', '\uFEFF__virtualname__ = "pkg"', ['pkg']],
  ['a literal', 'def __virtual__():\r\n  if x:\r\n\r\n    return "a"\r\n  return False, "no way"\r\n', ['a']],
  ['one line', 'def __virtual__(): return "a" if x else "b"', ['a', 'b']],
  ['the last line', 'def __virtual__():\n    return "a"', ['a']],
  ['a variable', 'NAME = "a"\nOTHER = "b"\ndef __virtual__():\n    return NAME\n', ['a']],
  ['brackets', 'def __virtual__():\n    return (\n        "a"\n    )\n\ndef f():\n    return "b"\n', ['a']],
  ['aliases', '__virtual_aliases__ = (\n    "a",\n    "b",\n)\n', ['a', 'b']],
])('the names of a module with %s', (_why, text, names) => {
  expect(moduleNamesIn('own', text)).toEqual(['own', ...names]);
});

test('a package is listed by its own name', () => {
  expect([...providedModules().keys()]).toEqual(expect.arrayContaining(['salt', 'salt.utils.pkg', 'salt.utils.path']));
});
