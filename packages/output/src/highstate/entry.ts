import { type Dict, str, truthy, type Value, wrapText } from '@salt-ts/core/internal';
import type { Color } from '../colors.js';
import type { NestedSettings } from '../nested.js';
import { hang, harmless, label } from '../text.js';
import type { StateResult } from './results.js';

/** Where the values of a full entry start. */
export const VALUE_COLUMN = 14;
const WARNING_WIDTH = 80;

export function showsTimes(opts: Dict): boolean {
  return truthy(opts.get('state_output_profile') ?? true);
}

function warningsOf({ fields }: StateResult, opts: Dict): string | undefined {
  const warnings = fields.get('warnings');
  if (warnings === undefined) return undefined;
  return harmless((Array.isArray(warnings) ? warnings : [warnings]).map(str).join('\n'), opts);
}

function timesOf({ fields }: StateResult, opts: Dict): { started: string; duration: string } | undefined {
  const started = fields.get('start_time');
  if (started === undefined || !showsTimes(opts)) return undefined;
  return { started: label(started), duration: label(fields.get('duration') ?? '').replace(/ ms$/, '') };
}

function commentOf({ fields }: StateResult): string {
  const given = fields.get('comment') ?? '';
  const comment = (Array.isArray(given) ? given.map(str).join('\n') : str(given)).trim();
  const data: Value | undefined = fields.get('data');
  if (data === undefined) return comment;
  if (data instanceof Map)
    return [comment, ...Array.from(data, ([key, value]) => `${str(key)}: ${str(value)}`)].join('\n');
  return [comment, ...(Array.isArray(data) ? data : [data]).map(str)].join(' ');
}

export function fullEntry(state: StateResult, changes: string, color: Color, { opts, paint }: NestedSettings): string {
  const times = timesOf(state, opts);
  const rows = [
    ['ID', label(state.id)],
    ['Function', label(`${state.module}.${state.fun}`)],
    ['Name', state.name === state.id ? undefined : hang(harmless(state.name, opts), VALUE_COLUMN)],
    ['Result', str(state.result)],
    ['Comment', hang(harmless(commentOf(state), opts), VALUE_COLUMN)],
    ['Started', times?.started],
    ['Duration', times && times.duration && `${times.duration} ms`],
  ] as const;
  const lines = [paint(color, '----------')];
  for (const [title, value] of rows) {
    if (value !== undefined) lines.push(`    ${paint(color, `${title.padStart(8)}: ${value}`)}`);
  }
  lines.push(paint(color, `     Changes:   ${changes}`));
  const warnings = warningsOf(state, opts);
  if (warnings !== undefined) {
    // An excerpt of a file is readable only with its lines as they are.
    const filled = /^ *--> /m.test(warnings)
      ? warnings
      : wrapText(warnings.replace(/[\t\n]/g, ' '), WARNING_WIDTH - VALUE_COLUMN).join('\n');
    lines.push(`   ${paint('LIGHT_RED', ` Warnings: ${hang(filled, VALUE_COLUMN)}`)}`);
  }
  return lines.join('\n');
}

export function terseEntry(state: StateResult, color: Color, { opts, paint }: NestedSettings): string {
  const outcome =
    state.result === null ? 'Differs' : !state.result ? 'Failed' : truthy(state.changes) ? 'Changed' : 'Clean';
  const [name, module, fun] = [hang(harmless(state.name, opts), 8), label(state.module), label(state.fun)];
  const times = timesOf(state, opts);
  const warnings = warningsOf(state, opts);
  const notice = warnings === undefined ? '' : paint('LIGHT_RED', hang(`Warnings:\n${warnings}`, 4));
  if (truthy(opts.get('state_tabular'))) {
    const timing = times ? `${times.started} [${times.duration.padStart(7)} ms] ` : '';
    const row = `${timing}${module.padStart(10)}.${fun.padEnd(10)} ${outcome.padEnd(7)}   Name: ${name}`;
    return (notice && `${notice}\n`) + paint(color, row);
  }
  const timing = times ? ` - Started: ${times.started} - Duration: ${times.duration} ms` : '';
  return `${notice} ${paint(color, ` Name: ${name} - Function: ${module}.${fun} - Result: ${outcome}${timing}`)}`;
}
