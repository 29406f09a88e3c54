import { describe, expect, test } from 'vitest';
import { render } from './support/templates.js';

// Each expectation is what Salt 3007.8 renders.

const files = {
  lib: "text{% import 'row' as other %}{% set _own = 1 %}{% set items = [] %}{% macro hi() %}{{ who | d('nobody') }}{% endmacro %}",
  row: '{% set leaked = 1 %}[{{ who | d }}]',
  data: 'k: [{{ 1 + 1 }}]\n',
  base: '<{% block a %}A{% endblock %}{% block b %}B{% endblock %}{% for i in [7] %}{% block row scoped %}{% endblock %}{% endfor %}>',
  middle: "{% extends 'base' %}{% block a %}M{{ super() }}{% endblock %}",
};

describe('expressions', () => {
  test.each([
    [
      '{{ 7 // 2 }} {{ -7 // 2 }} {{ -7 % 3 }} {{ 7 / 2 }} {{ 4 / 2 }} {{ 7.5 % -2 }} {{ 2 * 3 // 4 }}',
      '3 -4 2 3.5 2.0 -0.5 1',
    ],
    [
      '{{ 2 ** 64 }} {{ 2 ** 53 + 1 }} {{ 10 ** -5 }} {{ 2 ** 3 ** 2 }} {{ -2 ** 2 }} {{ 1e3 }} {{ 0x1f }} {{ 1_000 }}',
      '18446744073709551616 9007199254740993 1e-05 64 4 1000.0 31 1000',
    ],
    [
      '{{ 1 ~ 2 * 3 }} {{ -1 | abs }} {{ not 1 in [1] }} {{ 1 < 2 < 2 }} {{ 1 if 0 else 2 if 0 else 3 }}',
      '16 1 False False 3',
    ],
    [
      "{{ [] or 'b' }} {{ 0 and 1 }} {{ {} or none }} {{ 1 == 1.0 == true }} {{ [1, 2] < [1, 3] }} {{ (1,) == [1] }}",
      'b 0 None True True False',
    ],
    [
      "{{ [1, 'a', none, (2.0,), {'k': {'n': true}}] }} {{ 1, 2 }} {{ {1: 'a', 1.0: 'b'} }}",
      "[1, 'a', None, (2.0,), {'k': {'n': True}}] (1, 2) {1: 'b'}",
    ],
    [
      "{{ 'a' 'b' }} {{ '\\d\\x41\\u00e9' }} {{ 'ab' * 2 }} {{ [0] * 2 + [1] }} {{ [[5]].0.0 }}",
      'ab \\dAé abab [0, 0, 1] 5',
    ],
    [
      "{{ 'a𝒳c'[1] }} {{ 'a𝒳c' | length }} {{ 'abcde'[::-2] }} {{ [1, 2, 3][-2:] }} {{ range(9)[2:5] }}",
      '𝒳 3 eca [2, 3] range(2, 5)',
    ],
    [
      "{{ {'items': 1}['items'] }} {{ {'items': 1}.items() | list }} {{ {'a': none}.a }} {{ {'_a': 1}._a }}",
      "1 [('items', 1)] None 1",
    ],
    [
      "[{{ 1 if 0 }}] {{ nope is defined }} {{ {}.a | default('d') }} {{ none | d('d') }} {{ none | d('d', true) }}",
      '[] False d None d',
    ],
    [
      "{{ dict(a=1, **{'b': 2}) }} {{ dict([(1, 2)]) }} {{ odict([('b', 1)]) }} {{ dict.fromkeys('aba') | list }}",
      "{'a': 1, 'b': 2} {1: 2} {'b': 1} ['a', 'b']",
    ],
    [
      "{% set c = cycler('a', 'b') %}{% set j = joiner() %}{% for i in 'xyz' %}{{ j() }}{{ c.next() }}{% endfor %}",
      'a, b, a',
    ],
  ])('%s', async (template, expected) => {
    expect(await render(template)).toBe(expected);
  });
});

describe('formatting', () => {
  test.each([
    [
      "{{ '%s %r %5d|%-5s|%05.1f %x %e %%' % ('a', 'a', 3, 'b', 2.25, 255, 1234.5) }}",
      "a 'a'     3|b    |002.2 ff 1.234500e+03 %",
    ],
    [
      "{{ '%(a)s' % {'a': [1]} }} {{ '%*d' % (3, 1) }} {{ '%s-%s' | format(1, 2) }} {{ '%.0f %.0f' % (0.5, 1.5) }}",
      '[1]   1 1-2 0 2',
    ],
    [
      "{{ '{} {!r:>5} {:08,.1f} {:#x} {:.1%} {:^5} {{}}'.format(1, 'a', 1234.56, 255, 0.125, 'c') }}",
      "1   'a' 01,234.6 0xff 12.5%   c   {}",
    ],
    [
      "{{ '{0[a]} {0.a} {n:{w}} {1:.3}'.format({'a': 1}, 100.0, n=2, w=3) }} {{ '{:g} {:g}'.format(1e-5, 120000.0) }}",
      '1 1   2 1e+02 1e-05 120000',
    ],
    ["{{ 2.675 | round(2) }} {{ 2.5 | round }} {{ 25 | round(-1) }} {{ 1.21 | round(1, 'ceil') }}", '2.67 2.0 20 1.3'],
  ])('%s', async (template, expected) => {
    expect(await render(template)).toBe(expected);
  });
});

describe('methods', () => {
  test.each([
    [
      "{{ ' a  b '.split() }} {{ 'a,b,c'.rsplit(',', 1) }} {{ 'a b c'.split(none, 1) }} {{ 'a.b.c'.rpartition('.') }}",
      "['a', 'b'] ['a,b', 'c'] ['a', 'b c'] ('a.b', '.', 'c')",
    ],
    [
      "{{ 'xxaxx'.strip('x') }} {{ 'aaa'.replace('a', 'b', 2) }} {{ \"it's ok\".title() }} {{ '-7'.zfill(4) }} {{ 'a'.center(4, '*') }}",
      "a bba It'S Ok -007 *a**",
    ],
    [
      "{{ 'abc'.startswith(('x', 'a')) }} {{ 'abab'.find('a', 1) }} {{ 'abab'.count('ab') }} {{ 'a\\r\\nb\\n'.splitlines() }}",
      "True 2 2 ['a', 'b']",
    ],
    [
      "{{ '12'.isdigit() }} {{ 'É'.isupper() }} {{ 'é'.encode() }} {{ 'é'.encode().decode() }} {{ '-'.join(['a', 'b']) }}",
      "True True b'\\xc3\\xa9' é a-b",
    ],
    [
      '{% set l = [3, 1] %}{% do l.append(2) %}{% do l.sort() %}{% do l.insert(0, 9) %}{{ l.pop() }} {{ l.index(1) }} {{ l }}',
      '3 1 [9, 1, 2]',
    ],
    [
      "{% set d = {'b': 1} %}{% do d.update({'a': 2}, c=3) %}{{ d.pop('b') }} {{ d.setdefault('a', 0) }} {{ d.keys() }}",
      "1 2 dict_keys(['a', 'c'])",
    ],
    [
      "{% set d = odict(a=1, b=2) %}{% do d.move_to_end('b', false) %}{{ d }} {{ d.keys() - ['a'] }}",
      "{'b': 2, 'a': 1} {'b'}",
    ],
  ])('%s', async (template, expected) => {
    expect(await render(template)).toBe(expected);
  });
});

describe('filters and tests', () => {
  test.each([
    [
      "{{ 'a\\n\\nb' | indent(2) }}|{{ 'a\\nb' | indent('> ', true) }}|{{ 'one two three' | truncate(9, leeway=0) }}",
      'a\n\n  b|> a\n> b|one...',
    ],
    [
      "{{ '0x1f' | int(base=16) }} {{ '3.9' | int }} {{ 'x' | int(7) }} {{ '1e2' | float }} {{ 'foo-bar x' | title }}",
      '31 3 7 100.0 Foo-Bar X',
    ],
    [
      "{{ ['b', 'A', 'a'] | sort }} {{ {'b': 1, 'A': 2} | dictsort }} {{ [1, 2, 3] | batch(2, 0) | list }}",
      "['A', 'a', 'b'] [('A', 2), ('b', 1)] [[1, 2], [3, 0]]",
    ],
    [
      "{{ [1, 2, 3, 4] | slice(3) | list }} {{ [[1], [2]] | sum(start=[]) }} {{ [1, 2] | reverse | join('') }}",
      '[[1, 2], [3], [4]] [1, 2] 21',
    ],
    ["{{ [{'n': 1}, {'n': 2}] | selectattr('n', 'gt', 1) | map(attribute='n') | map('string') | list }}", "['2']"],
    [
      "{% for key, rows in [{'k': 'b'}, {'k': 'a'}, {'k': 'B'}] | groupby('k') %}{{ key }}{{ rows | length }}{% endfor %}",
      'a1b2',
    ],
    [
      "{{ [{'a': 1}, {}] | selectattr('a') | first }} {{ 'true' if [] | select }} {{ none | map('upper') | list }}",
      "{'a': 1} true []",
    ],
    ["{% set g = [1, 2] | map('string') %}{{ g | list }} {{ g | list }}", "['1', '2'] []"],
    [
      "{{ '<a>' | e }} {{ '<a>' | e | e }} {{ '<b>x</b> &amp; y' | striptags }} {{ {'a': 'x y/'} | urlencode }}",
      '&lt;a&gt; &lt;a&gt; x & y a=x+y%2F',
    ],
    [
      "{{ 1500 | filesizeformat }} {{ {'id': '\"', 'no': none} | xmlattr }} {{ 'at www.a.org.' | urlize }}",
      '1.5 kB  id="&#34;" at <a href="https://www.a.org" rel="noopener">www.a.org</a>.',
    ],
    [
      "{{ 'the well-known quick fox' | wordwrap(9) }}|{{ {'b': 1, 'a': [2]} | pprint }}",
      "the well-\nknown\nquick fox|{'a': [2], 'b': 1}",
    ],
    [
      "{{ {} is sequence }} {{ true is number }} {{ (1,) is list }} {{ 6 is divisibleby 3 }} {{ 'abc' is match('a.') }}",
      'True True False True True',
    ],
    ["{% if false %}{{ 1 | nosuch }}{% endif %}{{ 'upper' is filter }} {{ 1 is not in [1] }}", 'True False'],
  ])('%s', async (template, expected) => {
    expect(await render(template)).toBe(expected);
  });
});

describe('tags', () => {
  test.each([
    [
      "{% for x in 'abc' if x != 'b' %}{{ loop.index }}/{{ loop.length }}{{ loop.last }}{{ loop.previtem | d }} {% endfor %}",
      '1/2False 2/2Truea ',
    ],
    ['{% set seen = [] %}{% for x in [1, 1, 2] if x not in seen %}{% do seen.append(x) %}{{ x }}{% endfor %}', '12'],
    [
      '{% for x in [1, 2, 3, 4] %}{% if x == 1 %}{% continue %}{% elif x == 4 %}{% break %}{% endif %}{{ x }}{% endfor %}',
      '23',
    ],
    [
      '{% for a, (b, c) in [(1, (2, 3))] %}{{ a + b + c }}{% endfor %}{% for x in [] %}{% else %} none{% endfor %}',
      '6 none',
    ],
    ['{% for n in [[[]], []] recursive %}({{ loop.depth }}{{ loop(n) }}){% endfor %}', '(1(2))(1)'],
    ["{% for x in 'aab' %}{{ loop.changed(x) }}{{ loop.cycle(1, 2) }}{% endfor %}", 'True1False2True1'],
    ["{% set d = {'a': 1, 'b': 2} %}{% for k, v in d.items() %}{% do d.update(b=5) %}{{ v }}{% endfor %}", '15'],
    ['{% set x = 1 %}{% for i in [1, 2] %}{% set x = x + i %}{{ x }}{% endfor %}{{ x }}', '231'],
    ['{% set ns = namespace(n=0) %}{% for i in [1, 2] %}{% set ns.n = ns.n + i %}{% endfor %}{{ ns.n }}', '3'],
    ['{% set x = 1 %}{% with x = 2, y = x %}{{ x }}{{ y }}{% endwith %}{{ y is defined }}', '21False'],
    ["{% set t | upper %}a{% endset %}{{ t }}{% filter replace('b', 'c') | upper %}b{% endfilter %}", 'AC'],
    [
      '{% macro m(a, b=a) %}{{ a }}{{ b }}{{ varargs }}{{ kwargs }}{% endmacro %}{{ m(1) }} {{ m(*[1, 2, 3], z=4) }}',
      "11(){} 12(3,){'z': 4}",
    ],
    [
      '{% macro each() %}{{ caller(1) }}{{ caller(2) }}{% endmacro %}{% call(n) each() %}<{{ n }}>{% endcall %}',
      '<1><2>',
    ],
    [
      '{% macro down(n) %}{% for i in [n] if n %}{% if 1 %}{{ down(i - 1) }}{% endif %}{% else %}end{% endfor %}{% endmacro %}{{ down(150) }}',
      'end',
    ],
    [
      '{% load_yaml as d %}a: [{{ 1 + 1 }}]{% endload %}{% load_json as j %}[null]{% endload %}{{ d }} {{ j }}',
      "{'a': [2]} [None]",
    ],
    ["{% autoescape true %}{{ '<' }}{{ '<' | safe }}{% endautoescape %}{% raw %}{{ x }}{% endraw %}", '&lt;<{{ x }}'],
  ])('%s', async (template, expected) => {
    expect(await render(template)).toBe(expected);
  });
});

describe('other templates', () => {
  test.each([
    [
      "{% set who = 'me' %}{% import 'lib' as a %}{% from 'lib' import hi with context %}{{ a.hi() }} {{ hi() }} {{ a }}",
      'nobody me text',
    ],
    ["{% import 'lib' as a %}{{ a._own is defined }} {{ a.other is defined }} {{ a.items }}", 'False False []'],
    ["{% from 'lib' import items %}{% do items.append(1) %}{% from 'lib' import items as again %}{{ again }}", '[1]'],
    [
      "{% for who in [1] %}{% include 'row' %}{% include 'row' without context %}{% endfor %}{{ leaked is defined }}",
      '[1][]False',
    ],
    ["{% include 'absent' ignore missing %}{% include ['absent', 'row'] %}", '[]'],
    [
      "{% import_yaml 'data' as a %}{% do a.k.append(0) %}{% import_yaml 'data' as b %}{% import_text 'data' as t %}{{ a }} {{ b }} {{ t }}",
      "{'k': [2, 0]} {'k': [2]} k: [2]",
    ],
    [
      "before{% extends 'middle' %}hidden{% set v = 1 %}{% block a %}C{{ super() }}{{ v }}{% endblock %}",
      'before<CMA1B>',
    ],
    ["{% extends 'base' %}{% block a %}{{ self.b() }}{% endblock %}{% block row %}{{ i }}{% endblock %}", '<BB7>'],
  ])('%s', async (template, expected) => {
    expect(await render(template, { files })).toBe(expected);
  });
});
