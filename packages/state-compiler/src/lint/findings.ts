import path from 'node:path';
import { type Diagnostic, placeOf, positionOf, type Span } from '@salt-ts/core/internal';
import { identityOf } from '../offline/minion.js';
import type { Project, RuleLevel } from '../offline/types.js';
import { blameJinja } from './blame-jinja.js';
import { blameYaml } from './blame-yaml.js';
import { lineAt, startOf } from './notes.js';
import { ruleOf, RULES } from './rules.js';

/** A diagnostic of lint: it has a place, in a file that is named from the working folder. */
export interface Finding extends Diagnostic {
  readonly span: Span;
}

const SILENCER = /#.*?\b(?:salt-ts:\s*ignore(-file|-next-line)?|(noqa))(?![\w-])((?:[\s:,]+[a-z\d][a-z\d-]*)*)/;

/** salt-lint's numbers, which trees already have in `# noqa` comments. */
const NUMBERED = new Map([
  ['201', 'trailing-whitespace'],
  ['202', 'jinja-spacing'],
  ['203', 'tab-character'],
  ['204', 'long-line'],
  ['206', 'jinja-spacing'],
  ['210', 'retyped-value'],
  ['211', 'nested-key-lookup'],
  ['212', 'irregular-space'],
  ['213', 'cmd-wait'],
  ['219', 'under-indented'],
]);

/** Gathers diagnostics, and keeps one for each rule and place. */
export class Findings {
  readonly #levels: ReadonlyMap<string, RuleLevel>;
  /** Many runs report one fault, and finding its line can take a few parses. */
  readonly #placed = new Map<string, Finding>();
  readonly #found = new Map<string, { finding: Finding; minions: Set<string | undefined> }>();

  constructor(levels: ReadonlyMap<string, RuleLevel> = new Map()) {
    this.#levels = levels;
  }

  levelOf(code: string): RuleLevel {
    return this.#levels.get(code) ?? RULES.get(code)?.[0] ?? 'error';
  }

  /** `fallback` is the place of whatever has none in a file. */
  add(diagnostics: readonly Diagnostic[], fallback: Span, minion?: string): void {
    for (const one of diagnostics) {
      const identity = `${identityOf(one)}\0${one.span ? '' : fallback.source.file}`;
      const finding = this.#placed.get(identity) ?? placed(one, fallback);
      this.#placed.set(identity, finding);
      const { code, span } = finding;
      const severity = this.levelOf(code);
      if (severity === 'off' || isSilenced(code, span)) continue;
      const key = keyOf(code, span);
      const entry = this.#found.get(key) ?? { finding: { ...finding, severity }, minions: new Set() };
      this.#found.set(key, entry);
      entry.minions.add(minion);
    }
  }

  /** In the order of files and lines. A fault that only some of `everyone` have says which. */
  list(everyone: readonly string[], isIgnored: (file: string) => boolean): Finding[] {
    const all = [...this.#found.values()].filter(({ finding }) => !isIgnored(finding.span.source.file));
    const errors = new Set(
      all.filter(({ finding }) => finding.severity === 'error').map((one) => placeOf(one.finding.span)),
    );
    return all
      .filter(({ finding }) => finding.code !== 'possible-fault' || !errors.has(placeOf(finding.span)))
      .map(({ finding, minions }) => {
        const isGeneral = minions.has(undefined) || everyone.every((id) => minions.has(id));
        const ids = [...minions].slice(0, 3).join(', ') + (minions.size > 3 ? ` and ${minions.size - 3} more` : '');
        return relocated(isGeneral ? finding : { ...finding, message: `${finding.message}, for ${ids}` });
      })
      .sort(byPlace);
  }
}

/** The place of a fault that has none. */
export function rootOf({ fileRoots }: Project): Span {
  return startOf({ file: [...fileRoots.values()].flat()[0] ?? process.cwd(), text: '' });
}

/** A diagnostic of the compiler under its rule's code, at the same severity. */
export function located(diagnostic: Diagnostic, project: Project): Finding {
  return relocated(placed(diagnostic, rootOf(project)));
}

function placed(diagnostic: Diagnostic, fallback: Span): Finding {
  const [span = fallback, ...chain] = [diagnostic.span, ...(diagnostic.chain ?? [])].filter(isInFile);
  const finding = { ...diagnostic, code: ruleOf(diagnostic.code, diagnostic.severity), span, chain };
  if (span !== diagnostic.span) return finding;
  // Items that run together make one long name.
  const isMisread = /^(?:yaml-syntax|malformed-state)$/.test(finding.code) || /"\S+ - \S/.test(finding.message);
  const blame = finding.code === 'template-syntax' ? blameJinja : isMisread ? blameYaml : undefined;
  return { ...finding, ...blame?.(finding, span) } as Finding;
}

function keyOf(code: string, span: Span): string {
  return `${code}\0${placeOf(span)}`;
}

/** Text that a template made up, such as inline contents, has no file. */
function isInFile(span: Span | undefined): span is Span {
  return span !== undefined && path.isAbsolute(span.source.file);
}

function relocated(finding: Finding): Finding {
  const here = path.join(process.cwd(), path.sep);
  const near = (span: Span): Span => ({
    ...span,
    source: { text: span.source.text, file: path.relative(here, span.source.file) || '.' },
  });
  const help = finding.help?.replaceAll(` ${here}`, ' ');
  const message = finding.message.startsWith(here) ? finding.message.slice(here.length) : finding.message;
  return { ...finding, message, span: near(finding.span), chain: finding.chain?.map(near), help };
}

function byPlace({ span: a }: Finding, { span: b }: Finding): number {
  if (a.source.file !== b.source.file) return a.source.file < b.source.file ? -1 : 1;
  return positionOf(a).line - positionOf(b).line || positionOf(a).column - positionOf(b).column;
}

/** A comment covers its own line or, when it stands alone or says so, the next. `ignore-file` covers them all. */
export function isSilenced(code: string, span: Span): boolean {
  const { text } = span.source;
  if (!/salt-ts:|noqa/.test(text)) return false;
  const { line } = positionOf(span);
  return text.split('\n').some((written, index) => {
    const [, scope, noqa, list = ''] = SILENCER.exec(written) ?? [];
    if (!SILENCER.test(written)) return false;
    const isAbove = scope === '-next-line' || (!noqa && /^\s*\{?#/.test(written) && written !== lineAt(span));
    if (scope !== '-file' && index + (isAbove ? 2 : 1) !== line) return false;
    const codes: string[] = list.match(/[a-z\d-]+/g) ?? [];
    if (noqa) return codes.some((one) => NUMBERED.get(one) === code);
    return codes.length === 0 || codes.includes(code);
  });
}
