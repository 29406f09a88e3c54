import { didYouMean, SaltError } from '@salt-ts/core/internal';
import type { RuleLevel } from '../offline/types.js';

/** Every code that lint reports, with its level unless the project sets another, and what it means. */
const TABLE = {
  'template-syntax': ['error', 'Jinja that does not parse.'],
  'unknown-filter': ['error', 'A Jinja filter or test that does not exist.'],
  'template-error': ['error', 'A template that fails while it is rendered.'],
  undefined: ['error', 'A variable, key or attribute that is not defined.'],
  'yaml-syntax': ['error', 'YAML or JSON that does not parse.'],
  'duplicate-key': ['error', 'A key that one dict has twice.'],
  'unknown-renderer': ['error', 'A renderer or template engine that does not exist.'],
  'unreadable-file': ['error', 'A file that cannot be read.'],
  'missing-sls': ['error', 'An include or a top-file entry that names no SLS.'],
  'template-not-found': ['error', 'A Jinja import or include that names no file.'],
  'missing-source': ['error', 'A salt:// URL that names no file.'],
  'missing-pillar': ['error', 'A pillar key or grain that a state or function needs and does not find.'],
  'missing-requisite': ['error', 'A requisite that names no state of the run.'],
  'missing-extend-target': ['error', 'An extend of an ID that is not in the run.'],
  'ambiguous-target': ['error', 'An extend or _in requisite that fits several states.'],
  'requisite-cycle': ['error', 'States that wait for each other.'],
  'duplicate-id': ['error', 'An ID that two SLS of one run declare.'],
  'malformed-state': ['error', 'An SLS, state or requisite of the wrong shape.'],
  'malformed-top': ['error', 'A top file of the wrong shape.'],
  'bad-target': ['error', 'A malformed target in a top file.'],
  'unknown-function': ['warning', 'A function or state that neither Salt nor the tree has.'],
  'unknown-argument': ['warning', 'An argument that the state does not take.'],
  'missing-argument': ['warning', 'A required argument that is not given.'],
  'invalid-argument': ['warning', 'An argument of the wrong kind.'],
  'ignored-item': ['warning', 'Something that Salt passes over without a word.'],
  'duplicate-path': ['warning', 'Two states that manage one path.'],
  'unreachable-sls': ['warning', 'An SLS that no top file or include reaches.'],
  'pillar-on-grains': ['warning', 'Pillar that is matched on grains, which a minion can forge.'],
  'retyped-value': ['warning', 'A value that YAML reads as something other than what is written.'],
  'host-call': ['warning', 'A call that needs a host and has no fixture.'],
  'possible-fault': ['warning', 'A fault that depends on something that lint was not told.'],
  'unchecked-file': ['warning', 'A file for a renderer that lint cannot run.'],
  'nested-key-lookup': ['warning', 'pillar.get() or grains.get() with a path, which never matches.'],
  'broken-tag': ['warning', 'A Jinja statement that has lost half of its opening.'],
  'under-indented': ['warning', 'A dict that is indented too little to be the value of its argument.'],
  'dotted-sls-name': ['warning', 'An SLS that cannot be named, because its path has a dot.'],
  'irregular-space': ['warning', 'A character that looks like a space and is none.'],
  'trailing-whitespace': ['warning', 'Blanks at the end of a line.'],
  'tab-character': ['off', 'A tab in an SLS.'],
  'jinja-spacing': ['off', 'A Jinja tag with no space inside its braces.'],
  'long-line': ['off', 'A line of more than 160 characters.'],
  'cmd-wait': ['off', 'cmd.wait, where cmd.run with onchanges says the same.'],
  unsupported: ['off', 'A state or argument that Salt has and salt-ts lacks.'],
} as const satisfies Record<string, readonly [RuleLevel, string]>;

export const RULES: ReadonlyMap<string, readonly [level: RuleLevel, summary: string]> = new Map(Object.entries(TABLE));

/** The renderer and the compiler have finer codes than anyone would set a level for. */
const FOLDED: readonly (readonly [RegExp, keyof typeof TABLE])[] = [
  [/^unknown-test$/, 'unknown-filter'],
  [/^(?:yaml-|json-|data-too-)/, 'yaml-syntax'],
  [/^bad-pipeline$/, 'unknown-renderer'],
  [/^(?:bad-encoding|file-too-large|outside-link)$/, 'unreadable-file'],
  [/^ignored-top-item$/, 'malformed-top'],
  [/^(?:malformed-.*|missing-function|several-functions|repeated-module)$/, 'malformed-state'],
  [/^not-found$/, 'missing-source'],
  [/^unsupported-argument$/, 'unsupported'],
  [/^unsupported-option$/, 'unchecked-file'],
];

/** The rule that a diagnostic of any stage comes under. */
export function ruleOf(code: string, severity: 'error' | 'warning'): string {
  // A state with a bad argument fails alone, but a template's call with one fails the whole SLS.
  if (severity === 'error' && /^(?!unsupported).*-argument$/.test(code)) return 'template-error';
  if (RULES.has(code)) return code;
  if (severity === 'warning') return 'ignored-item';
  return FOLDED.find(([pattern]) => pattern.test(code))?.[1] ?? 'template-error';
}

export function checkRuleNames(codes: Iterable<string>): void {
  for (const code of codes) {
    if (!RULES.has(code)) {
      throw new SaltError('usage', `there is no rule "${code}"`, { help: didYouMean(code, RULES.keys()) });
    }
  }
}
