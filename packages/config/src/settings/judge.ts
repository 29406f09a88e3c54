import { didYouMean, equals, once, toValue, truthy, type Value } from '@salt-ts/core/internal';
import { MASTER_DEFAULTS } from '../master-defaults.js';
import { MINION_DEFAULTS } from '../minion-defaults.js';
import { sharedDefaults } from '../shared-defaults.js';
import { DIFFERS } from './differs.js';
import type { Group, Role } from './group.js';
import { HARMLESS } from './harmless.js';
import { UNSUPPORTED } from './unsupported.js';
import { WORKS } from './works.js';

export type Support = 'works' | 'differs' | 'harmless' | 'unsupported';

export interface Verdict {
  /** A key that is `own` is a user's or a module's, for `config.get`. One that is `misspelt` only may be. */
  readonly status: Support | 'own' | 'misspelt';
  readonly note?: string | undefined;
  readonly changesJobs?: boolean | undefined;
}

type Row = Group & { readonly status: Support };

/** The rows that name each setting. The first that is for a role holds. */
export const settingsTable: () => ReadonlyMap<string, readonly Row[]> = once(() => {
  const withDefaults: Group[] = [
    { names: Object.keys(sharedDefaults('')).join(' ') },
    { names: Object.keys(MASTER_DEFAULTS).join(' '), of: 'master' },
    { names: Object.keys(MINION_DEFAULTS).join(' '), of: 'minion' },
  ];
  const table = new Map<string, Row[]>();
  for (const [status, groups] of [
    ['unsupported', UNSUPPORTED],
    ['differs', DIFFERS],
    ['harmless', HARMLESS],
    ['works', [...WORKS, ...withDefaults]],
  ] as const) {
    for (const group of groups) {
      for (const name of group.names.split(/\s+/)) table.set(name, [...(table.get(name) ?? []), { ...group, status }]);
    }
  }
  return table;
});

/** What becomes of one top-level key in the config of a master or a minion. */
export function judgeSetting(role: Role, key: string, value: Value): Verdict {
  const rows = settingsTable().get(key);
  if (!rows) return judgeStranger(key);
  const row = rows.find(({ of = role }) => of === role);
  if (!row) return { status: 'harmless', note: `only a ${rows[0]?.of} reads it` };
  const met = row.met?.[key];
  const isMet = met ? value === null || met.some((one) => equals(toValue(one), value)) : !truthy(value);
  if (isMet && (row.status === 'unsupported' || row.status === 'differs'))
    return { status: 'harmless', note: 'this value asks for what salt-ts does anyway' };
  return { status: row.status, note: row.note, changesJobs: row.changesJobs };
}

/** Users' keys are often near Salt's (`users`, `git_user`), so only a very near one counts as a slip. */
function judgeStranger(key: string): Verdict {
  const names = settingsTable();
  const usual = key.toLowerCase().replace(/[- ]/g, '_');
  if (names.has(usual)) return { status: 'misspelt', note: `did you mean "${usual}"?` };
  const mayBeSlip = key.length > 4 && !key.includes('.') && !/^(?:users|tests|peers|roles?)$/.test(key);
  const note = mayBeSlip ? didYouMean(usual, names.keys(), key.length < 12 ? 1 : 2) : undefined;
  return { status: note ? 'misspelt' : 'own', note };
}
