import { expect, test } from 'vitest';
import { isMet, parseRequirement, splitRequirements } from '../src/pip/requirement.js';

test.each([
  ['Django >= 4, < 5', 'Django', '4.2', true],
  ['django[argon2]==4.*', 'django', '5.0', false],
  ['a~=1.4; python_version > "3"', 'a', '1.10', true],
  ['git+https://host/x.git@v1#egg=thing', 'thing', '1', true],
  ['thing @ https://host/x.zip', 'thing', undefined, false],
  ['/srv/a_b-1.0-py3-none-any.whl', 'a_b', '0.9', false],
  ['git+https://host/x.git', undefined, undefined, false],
])('the requirement %s is of %s', (text, name, version, met) => {
  const requirement = parseRequirement(text);
  expect([requirement.name, isMet(requirement, version)]).toEqual([name, met]);
});

test('requirements are told from options and from each other', () => {
  expect(() => parseRequirement('--index-url=x')).toThrow('cannot start with');
  expect(() => parseRequirement('a=1')).toThrow('no Python requirement');
  expect(splitRequirements(['a>=1, <2,b[x,y], c'])).toEqual(['a>=1, <2', 'b[x,y]', 'c']);
});
