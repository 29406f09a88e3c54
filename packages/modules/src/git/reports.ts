import { type Data, type Dict, dict } from '@salt-ts/core/internal';

const STATES = new Map([
  ['M', 'modified'],
  ['D', 'deleted'],
  ['A', 'new'],
  ['??', 'untracked'],
]);

/** Groups the paths of `git status --porcelain -z` by their state. */
export function parseStatus(listing: string): Map<string, string[]> {
  const groups = new Map<string, string[]>();
  // A rename or a copy is followed by a record with the old path.
  for (const [, code = '', path = ''] of listing
    .replace(/(?<=^|\0)((?:[RC].|.[RC]) [^\0]*\0)[^\0]*\0/g, '$1')
    .matchAll(/(..) ([^\0]*)\0/g)) {
    const state = STATES.get(code.trim()) ?? code.trim();
    groups.set(state, [...(groups.get(state) ?? []), path]);
  }
  return groups;
}

/** What `git fetch` reported, under Salt's keys. */
export function parseFetch(report: string): Data {
  const added = (kind: string): string[] | undefined => {
    const names = Array.from(
      report.matchAll(new RegExp(`^ \\* \\[new ${kind}\\] +(\\S+)`, 'gm')),
      ([, name = '']) => name,
    );
    return names.length > 0 ? names : undefined;
  };
  const updated: Dict = new Map();
  for (const [, old, now, name = ''] of report.matchAll(/^ [ +] ([0-9a-f]+)\.{2,3}([0-9a-f]+) +(\S+)/gm))
    updated.set(name, dict({ old, new: now }));
  return {
    'new branches': added('branch'),
    'new tags': added('tag'),
    'updated branches': updated.size > 0 ? updated : undefined,
  };
}
