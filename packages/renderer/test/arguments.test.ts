import { dict, repr } from '@salt-ts/core/internal';
import { expect, test } from 'vitest';
import { parseArguments } from '../src/yaml/index.js';

test.each([
  [['1', '1.5', 'off', 'None', '~', '010', '12:30', '"7"'], "[1, 1.5, False, None, None, 10, 750, '7'] {}"],
  [
    ['', '1_000', 'a: b', '- a', 'x # y', '*', '|', '[open', 'a\nb'],
    "['', '1_000', 'a: b', '- a', 'x # y', '*', '|', '[open', 'a\\nb'] {}",
  ],
  [['[a, no]', '{a: 1}'], "[['a', False], {'a': 1}] {}"],
  [
    ['a.b=1', 'größe=[x]', 'kept=1', 'empty=', 'a==b', '1a=b'],
    "['a==b', '1a=b'] {'a.b': 1, 'größe': ['x'], 'kept': '1', 'empty': ''}",
  ],
  [[7, dict({ __kwarg__: true, a: '1' })], "[7] {'a': '1'}"],
])('parseArguments types %j', (given, want) => {
  const { args, kwargs } = parseArguments(given, { noParse: ['kept'] });
  expect(`${repr(args)} ${repr(kwargs)}`).toBe(want);
});
