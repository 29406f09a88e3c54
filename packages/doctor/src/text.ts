import path from 'node:path';
import { printableLine } from '@salt-ts/core/internal';
import { type Finding, type Place, type Report, type Status, STATUSES } from './report.js';

const HEADINGS: Readonly<Record<Status, string>> = {
  broken: 'Broken',
  unsupported: 'Not supported',
  warning: 'Warnings',
  differs: 'Differs from Salt',
  unchecked: 'Not checked',
  works: 'Works',
};

const SHOWN_PLACES = 5;
/** What is known of the machine is worth a line each, even when all is well. */
const ALWAYS_SHOWN = new Set(['port', 'key', 'master', 'clock', 'program']);

/** The report for a person. Without `all`, what works is only counted, and long lists of places are cut. */
export function formatReport({ read, findings, counts, ready }: Report, { all = false } = {}): string {
  const lines = ['Read', ...read.map((file) => `  ${shown({ file })}`), ''];
  for (const status of STATUSES.filter((one) => counts[one] > 0)) {
    const own = findings.filter((one) => one.status === status);
    const isListed = ({ kind }: Finding): boolean => all || status !== 'works' || ALWAYS_SHOWN.has(kind);
    lines.push(`${HEADINGS[status]} (${own.length})`);
    for (const finding of own.filter(isListed)) lines.push(...describe(finding, all ? Infinity : SHOWN_PLACES));
    const counted = own.filter((one) => !isListed(one));
    if (counted.length > 0) lines.push(`  ${tally(counted)}; --all lists them`);
    lines.push('');
  }
  const faults = `${counts.broken} broken, ${counts.unsupported} not supported`;
  const caveat = counts.unchecked > 0 ? ', as far as it was checked' : '';
  lines.push(ready ? `Ready for salt-ts${caveat}.` : `Not ready for salt-ts: ${faults}.`);
  return `${lines.map(printableLine).join('\n')}\n`;
}

function describe({ kind, name, message, help, places }: Finding, most: number): string[] {
  const more = places.length - most;
  return [
    `  ${kind} ${name}: ${message}`,
    ...(help === undefined ? [] : [`      help: ${help}`]),
    ...places.slice(0, most).map((place) => `      ${shown(place)}`),
    ...(more > 0 ? [`      and ${more} more`] : []),
  ];
}

function tally(findings: readonly Finding[]): string {
  const kinds = [...new Set(findings.map(({ kind }) => kind))];
  return kinds.map((kind) => `${kind}: ${findings.filter((one) => one.kind === kind).length}`).join(', ');
}

function shown({ file, line }: Place): string {
  const here = path.join(process.cwd(), path.sep);
  const name = here !== path.sep && file.startsWith(here) ? file.slice(here.length) : file;
  return line === undefined ? name : `${name}:${line}`;
}
