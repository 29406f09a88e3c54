import { dict } from '@salt-ts/core/internal';
import { describe, expect, test } from 'vitest';
import { render } from './support/templates.js';

describe('whitespace', () => {
  const blocks = 'a\n  {% if 1 %}\n  b\n  {%+ endif +%}\nc\n';
  test.each([
    ['dashes trim', 'a \n{{- 1 -}}\n b {#- c -#} d', {}, 'a1bd'],
    ['the last newline comes back after a dash', '{{ 1 -}}\n\n', {}, '1\n'],
    ['CRLF becomes LF', 'a\r\n{{ 1 }}\r\n', {}, 'a\n1\n'],
    ['tags leave their lines', blocks, {}, 'a\n  \n  b\n  \nc\n'],
    ['trim and lstrip', blocks, { trim_blocks: true, lstrip_blocks: true }, 'a\n  b\n  \nc\n'],
    ['keep_trailing_newline', 'a\n', { keep_trailing_newline: true }, 'a\n\n'],
    ['newline_sequence', 'a\nb', { newline_sequence: '\r\n' }, 'a\r\nb'],
    ['line statements', '% for i in [1,\n 2]:\n{{ i }}\n  % endfor\n', { line_statement_prefix: '%' }, '1\n2\n\n'],
    ['line comments', 'a ## b\nc', { line_comment_prefix: '##' }, 'a\nc'],
    ['other marks', '${ {1: 2} }{{ }}', { variable_start_string: '${', variable_end_string: '}' }, '{1: 2}{{ }}'],
  ])('%s', async (_why, template, env, expected) => {
    expect(await render(template, { opts: { jinja_env: env } })).toBe(expected);
  });

  test('an SLS follows jinja_sls_env alone', async () => {
    const opts = { jinja_sls_env: { trim_blocks: true } };
    expect(await render('{# #}\na', { opts, sls: 'x' })).toBe('a');
    expect(await render('{# #}\na', { opts })).toBe('\na');
  });
});

describe('variables', () => {
  const names = '{{ [slspath, sls_path, slsdotpath, slscolonpath, tpldir, tplfile, tpldot] | join(" ") }}';
  test.each([
    ['a.b', 'a/b/init.sls', 'a/b a_b a.b a:b a/b a/b/init.sls a.b'],
    ['a.b', 'a/b.sls', 'a a a a a a/b.sls a'],
    ['a', 'a.sls', '    . a.sls '],
  ])('of %s in %s', async (sls, path, expected) => {
    expect(await render(names, { sls, path })).toBe(expected);
  });

  test('given ones override the standard ones, and reach imports', async () => {
    const setup = { variables: dict({ saltenv: 'x' }), files: { lib: '{% set seen = saltenv ~ pillar.port %}' } };
    expect(await render("{% from 'lib' import seen %}{{ seen }} {{ grains.os }}", setup)).toBe('x80 Debian');
  });

  test('tpldir is that of the imported file only without context, and relative names follow it', async () => {
    const lib = '{% set dir = tpldir %}';
    const template = `{% import './m' as own %}{% import 'b/m' as plain %}{% import 'b/m' as shared with context -%}
      {% include './n' %} {{ own.dir }} {{ plain.dir }} {{ shared.dir }}`;
    const files = { 'a/m': lib, 'b/m': lib, 'a/n': 'in a', 'b/n': 'in b' };
    expect(await render(template, { sls: 'a', path: 'a/init.sls', files })).toBe('in b a b a');
  });

  test('allow_undefined makes a missing name empty', async () => {
    const template = '[{{ nope }}] {{ not nope }} {{ nope | length }}';
    expect(await render(template, { opts: { allow_undefined: true } })).toBe('[] True 0');
  });
});

describe('functions', () => {
  test.each([
    ["{{ salt['test.echo'](1) + salt.test.echo(2) }} {{ salt.get('test.echo')(3) }}", '3 3'],
    ["{{ 'test.echo' in salt }} {{ 'a.b' in salt.keys() }} {{ salt['a.b'] is defined }}", 'True False False'],
    ['{{ salt.test.echo({1: 2}.keys()) }} {{ salt.test.echo(range(2)) }}', '[1] [0, 1]'],
    ['{% for i in [0, 1, 2] if salt.test.echo(i) %}{{ i }}{{ loop.last }}{% endfor %}', '1False2True'],
    ['{% for i in [1, 2, 3] %}{% if salt.test.echo(i) == 2 %}{% break %}{% endif %}{{ i }}{% endfor %}', '1'],
    ['{% macro m(a=salt.test.echo(1)) %}{{ a }}{% endmacro %}{{ [m(), 2, m(salt.test.echo(3))] | join }}', '123'],
    ["{{ ['a.b', 'test.echo'] | select('in', salt) | list }}", "['test.echo']"],
  ])('%s', async (template, expected) => {
    expect(await render(template)).toBe(expected);
  });

  test('renders of one cached template do not share state', async () => {
    const template = '{% set l = [] %}{% do l.append(salt.test.echo(n)) %}{{ l }}';
    const renders = [1, 2].map((n) => render(template, { variables: dict({ n }) }));
    expect(await Promise.all(renders)).toEqual(['[1]', '[2]']);
  });
});
