import type { Diagnostic, Source } from '@salt-ts/core/internal';
import { BROKEN_OPENING } from './blame-jinja.js';
import { warning, withoutJinjaComments } from './notes.js';

interface TextRule {
  readonly code: string;
  readonly pattern: RegExp;
  readonly message: string;
  readonly help?: string;
}

const NESTED_KEY: TextRule = {
  code: 'nested-key-lookup',
  pattern: /(?<![\w.'"])(?:pillar|grains)\.get\(\s*(?:'[^'\n:]+:[^'\n]*'|"[^"\n:]+:[^"\n]*")/g,
  message: 'this is the get() of a dict, which does not follow a path and so gives the default',
  help: "write salt['pillar.get'] or salt['grains.get']",
};

const JINJA_RULES: readonly TextRule[] = [
  NESTED_KEY,
  {
    code: 'broken-tag',
    pattern: BROKEN_OPENING,
    message: 'this ends as a Jinja statement, but does not start with "{%"',
  },
];

const SLS_RULES: readonly TextRule[] = [
  ...JINJA_RULES,
  {
    code: 'irregular-space',
    pattern: /(?<=^[ \t-]*|:)[\u00a0\u1680\u2000-\u200b\u202f\u205f\u3000\ufeff]+/gm,
    message: 'this looks like a space, but YAML reads it as part of a word',
  },
  { code: 'tab-character', pattern: /\t+/g, message: 'this is a tab', help: 'use spaces' },
  {
    code: 'jinja-spacing',
    pattern: /\{[{%][-+]?(?![-+\s])|(?<![-+\s])[-+]?%\}|(?<=\{\{[^{}\n]{0,200}[^-\s{}])-?\}\}/g,
    message: 'this Jinja tag has no space inside its braces',
  },
  { code: 'long-line', pattern: /(?<=^.{160}).+/gm, message: 'this line is longer than 160 characters' },
  {
    code: 'cmd-wait',
    pattern: /(?<=^ +)cmd\.wait\b/gm,
    message: 'cmd.wait runs only when watched',
    help: 'cmd.run with onchanges says so outright',
  },
];

const TRAILING: TextRule = {
  code: 'trailing-whitespace',
  pattern: /(?<![ \t])[ \t]+(?=\r?$)/gm,
  message: 'this line ends in blanks',
};

/** What can be seen in a file without rendering it. A template of any other format gets only the rules on Jinja. */
export function textFaults(source: Source, isSls: boolean, isOn: (code: string) => boolean): Diagnostic[] {
  const code = withoutJinjaComments(source.text);
  const rules = (isSls ? [...SLS_RULES, TRAILING] : JINJA_RULES).filter((rule) => isOn(rule.code));
  return rules.flatMap((rule) =>
    Array.from((rule === TRAILING ? source.text : code).matchAll(rule.pattern), ({ 0: found, index: start }) =>
      warning(rule.code, rule.message, { source, start, end: start + found.length }, rule.help),
    ),
  );
}
