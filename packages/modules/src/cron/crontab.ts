import { SaltError } from '@salt-ts/core/internal';
import { splitLines } from '../host/line-file.js';
import { singleLine } from '../host/operands.js';

// These three are Salt's, so that either program can go on with a crontab that the other wrote.
const MARKER = '# Lines below here are managed by Salt, do not edit';
const IDENTIFIER = 'SALT_CRON_IDENTIFIER:';
const DISABLED = '#DISABLED#';

export interface Job {
  /** Five fields, or one such as `@daily`. */
  readonly when: readonly string[];
  readonly cmd: string;
  readonly identifier: string | undefined;
  readonly comment: string | undefined;
  readonly commented: boolean;
}

export interface Crontab {
  /** The lines above the marker, which are never touched. */
  readonly pre: readonly string[];
  readonly env: ReadonlyMap<string, string>;
  readonly jobs: readonly Job[];
  /** Comments that no job follows. */
  readonly rest: readonly string[];
}

function parseJob(line: string, comments: readonly string[]): Job | undefined {
  const [, disabled, when, cmd = ''] = /^\s*(#DISABLED#)?\s*(@\w+\s+|[\d*]\S*\s+(?:\S+\s+){4})(.*)$/s.exec(line) ?? [];
  if (when === undefined) return undefined;
  const [comment = '', identifier] = comments
    .map((one) => one.replace(/^\s*# ?/, ''))
    .join('\n')
    .split(IDENTIFIER);
  return {
    when: when.trim().split(/\s+/),
    cmd: cmd.trim(),
    identifier: identifier?.split('\n')[0]?.trim(),
    comment: comments.length > 0 ? comment.trim() : undefined,
    commented: disabled !== undefined,
  };
}

export function parseCrontab(text: string): Crontab {
  const lines = splitLines(text);
  const marker = lines.includes(MARKER) ? lines.indexOf(MARKER) : lines.length;
  const tab = { pre: lines.slice(0, marker), env: new Map<string, string>(), jobs: [] as Job[], rest: [] as string[] };
  for (const line of lines.slice(marker + 1).filter((one) => one.trim() !== '')) {
    const job = parseJob(line, tab.rest);
    const [, name, value = ''] = /^\s*([^\s=#]+)\s*=\s*(.*)$/s.exec(line) ?? [];
    if (job) Object.assign(tab, { jobs: [...tab.jobs, job], rest: [] });
    else if (name !== undefined) tab.env.set(name, value);
    else (line.trimStart().startsWith('#') ? tab.rest : tab.pre).push(line);
  }
  return tab;
}

export function isSpecial({ when }: Pick<Job, 'when'>): boolean {
  return when.length === 1;
}

function formatJob({ when, cmd, identifier, comment, commented }: Job): string[] {
  const bad = when.find((field) => !(when.length === 1 ? /^@\w+$/ : /^[\w*,/~#-]+$/).test(field));
  if (bad !== undefined) throw new SaltError('invalid-argument', `"${bad}" is not a time that cron reads`);
  const note = [comment, identifier && IDENTIFIER + singleLine('an identifier', identifier)].filter(Boolean).join(' ');
  return [
    ...splitLines(note).map((line) => `# ${line}`),
    `${commented ? DISABLED : ''}${when.join(' ')} ${singleLine('a cron job', cmd)}`,
  ];
}

export function formatCrontab({ pre, env, jobs, rest }: Crontab): string {
  const variables = Array.from(env, ([name, value]) => singleLine('a variable of a crontab', `${name}=${value}`));
  const ordered = jobs.toSorted((a, b) => Number(isSpecial(a)) - Number(isSpecial(b)));
  return `${[...pre, MARKER, ...variables, ...ordered.flatMap(formatJob), ...rest].join('\n')}\n`;
}
