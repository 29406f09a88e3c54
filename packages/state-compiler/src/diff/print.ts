import { printable, printableLine } from '@salt-ts/core/internal';
import { toJson } from './group.js';
import type { DiffReport, FileChange, Group, Problem, StateChange } from './report.js';

const SIGNS = { added: '+', removed: '-', altered: '~', moved: '>' } as const;
const COLORS = new Map(Object.entries({ '+': 32, '-': 31, '~': 33, '>': 36, '@': 36, '!': 31 }));
const MOST_NAMES = 20;
/** A longer group is folded in Markdown. */
const MOST_OPEN_LINES = 60;

const count = (number: number, noun: string): string => `${number} ${noun}${number === 1 ? '' : 's'}`;
const linesOf = (diff: string): string[] => printable(diff).split('\n').slice(0, -1);

export function problemText({ message, file, line }: Problem): string {
  return printableLine(file === undefined ? message : `${file}:${line}: ${message}`);
}

function tally({ states, errors }: Group): string {
  if (errors.length > 0) return 'cannot be compared';
  const counts = Object.keys(SIGNS).map(
    (kind) => [states.filter(({ change }) => change === kind).length, kind] as const,
  );
  return counts.flatMap(([number, kind]) => (number > 0 ? `${number} ${kind}` : [])).join(', ');
}

function summary({ groups, unchanged }: DiffReport): string {
  const among = (failed: boolean): number =>
    groups.filter(({ errors }) => errors.length > 0 === failed).flatMap(({ minions }) => minions).length;
  if (groups.length === 0) return `No change for ${count(unchanged.length, 'minion')}.`;
  const failures = among(true) > 0 ? `, ${among(true)} not compared` : '';
  return `${count(among(false), 'minion')} changed, ${unchanged.length} unchanged${failures}.`;
}

function names(minions: readonly string[], show: (id: string) => string): string {
  const more = minions.length > MOST_NAMES ? ` and ${minions.length - MOST_NAMES} more` : '';
  return minions.slice(0, MOST_NAMES).map(show).join(', ') + more;
}

function heading({ function: fun, id, name, sls, follows }: StateChange): string {
  const place = follows === undefined ? '' : follows === null ? ', now first' : `, now after ${follows}`;
  return printableLine(`${fun} ${id}${name === id ? '' : `: ${name}`} (${sls}${place})`);
}

function fileLines({ path, change, diff, note }: FileChange): string[] {
  const what = note ?? (change === 'removed' ? 'no longer managed' : diff === '' ? 'empty' : undefined);
  return [printableLine(`@@ file ${path}${what === undefined ? '' : `: ${what}`} @@`), ...linesOf(diff ?? '')];
}

function details(state: StateChange): string[] {
  return [...state.arguments.flatMap(({ diff }) => linesOf(diff)), ...state.files.flatMap(fileLines)];
}

const errorLines = ({ errors }: Group): string[] =>
  errors.map((error) => `! in ${printableLine(error.revision)}: ${problemText(error)}`);

function toText(report: DiffReport, color: boolean): string {
  const paint = (line: string, code = COLORS.get(line[0] ?? '')): string =>
    color && code ? `\x1b[${code}m${line}\x1b[0m` : line;
  const blocks = report.groups.map((group) => [
    paint(`${names(group.minions, printableLine)}: ${tally(group)}`, 1),
    ...errorLines(group).map((line) => `  ${paint(line)}`),
    ...group.states.flatMap((state) => [
      `  ${paint(`${SIGNS[state.change]} ${heading(state)}`)}`,
      ...details(state).map((line) => `      ${paint(line)}`),
    ]),
    '',
  ]);
  return `${[...blocks.flat(), summary(report)].join('\n')}\n`;
}

const ticksAround = (text: string, least: number): string =>
  '`'.repeat((text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), least));

/** In a code span nothing is markup, a link or a mention. */
function code(text: string): string {
  const line = printableLine(text);
  const [ticks, pad] = [ticksAround(line, 1), /^[` ]|[` ]$|^$/.test(line) ? ' ' : ''];
  return ticks + pad + line + pad + ticks;
}

function fenced(lines: readonly string[]): string {
  const text = lines.join('\n');
  return `${ticksAround(text, 3)}diff\n${text}\n${ticksAround(text, 3)}`;
}

function toMarkdown(report: DiffReport): string {
  const blocks = [`## Salt states: ${code(report.before)} to ${code(report.after)}`, summary(report)];
  for (const group of report.groups) {
    const states = group.states.map((state) => [
      `${SIGNS[state.change]} ${state.change}: ${heading(state)}`,
      ...details(state),
      '',
    ]);
    const lines = [...errorLines(group), ...states.flat().slice(0, -1)];
    blocks.push(`### ${count(group.minions.length, 'minion')}: ${tally(group)}`, `On ${names(group.minions, code)}.`);
    if (lines.length <= MOST_OPEN_LINES) blocks.push(fenced(lines));
    else blocks.push(`<details><summary>${count(lines.length, 'line')}</summary>`, fenced(lines), '</details>');
  }
  if (report.warnings.length > 0)
    blocks.push('### Warnings', fenced(report.warnings.map((one) => `  ${problemText(one)}`)));
  return `${blocks.join('\n\n')}\n`;
}

export function printDiff(report: DiffReport, format: string, color: boolean): string {
  if (format === 'json') return `${toJson(report, 2)}\n`;
  return format === 'markdown' ? toMarkdown(report) : toText(report, color);
}
