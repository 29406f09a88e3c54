import { expect, test } from 'vitest';
import { resolveRelative, SlsTree } from '../src/internal.js';
import { site } from './site.js';

const tree = () =>
  new SlsTree(site({ 'a.sls': '', 'a/init.sls': '', 'b/init.sls': '', 'b/c.sls': '', 'v1.2.sls': '' }).context.files);

test.each([
  ['a', 'a.sls'],
  ['b', 'b/init.sls'],
  ['b.init', 'b/init.sls'],
  ['b/c', 'b/c.sls'],
  ['.a', undefined],
  ['../base/a', undefined],
])('%s is %s', async (name, file) => {
  expect((await tree().read(name, 'base'))?.path).toBe(file);
});

test.each([
  ['b*', ['b', 'b.c']],
  ['z*', ['z*']],
])('%s expands to %j', async (pattern, names) => {
  expect(await tree().expand(pattern, 'base')).toEqual(names);
});

test.each([
  ['b.c.sls', 'base', 'did you mean "b.c"?'],
  ['b.cc', 'base', 'did you mean "b.c"?'],
  ['v1.2', 'base', 'dots in a name stand for folders'],
  ['a', 'bsae', 'did you mean "base"?'],
])('a missing %s in %s gets advice', async (name, saltenv, help) => {
  expect((await tree().missing(name, saltenv, undefined)).help).toContain(help);
});

test.each([
  ['.x', 'a.b', 'a/b.sls', 'a.x'],
  ['.x', 'a.b', 'a/b/init.sls', 'a.b.x'],
  ['..x', 'a.b', 'a/b.sls', 'x'],
  ['...x', 'a.b', 'a/b.sls', undefined],
  ['x', 'a.b', 'a/b.sls', 'x'],
])('%s in %s (%s) is %s', (relative, name, file, expected) => {
  expect(resolveRelative(relative, { name, path: file })).toBe(expected);
});
