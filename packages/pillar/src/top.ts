import type { Context } from '@salt-ts/catalog/internal';
import { type Diagnostic, str } from '@salt-ts/core/internal';
import {
  goesByGrains,
  matchEntry,
  readTopFile,
  type SlsTree,
  type TopEntry,
  type TopItem,
} from '@salt-ts/fileserver/internal';
import type { PillarDiagnostic, PillarScope } from './types.js';

/** What the top files give a minion from one environment. */
export interface Assignment {
  readonly saltenv: string;
  readonly items: readonly TopItem[];
  /** The names listed beside `ignore_missing`, under any target. */
  readonly optional: ReadonlySet<string>;
}

export interface TopChoice {
  /** The environments whose top files are read. */
  readonly environments: readonly string[];
  /** When set, only the sections for this environment count. */
  readonly pillarenv: string | undefined;
  readonly onGrainTarget?: PillarScope['onGrainTarget'];
}

/** Every top file counts for every environment. A later one replaces what an earlier one lists under the same target. */
export async function assignPillar(
  context: Context,
  tree: SlsTree,
  { environments, pillarenv, onGrainTarget }: TopChoice,
  diagnostics: PillarDiagnostic[],
): Promise<Assignment[]> {
  const topfile = str(context.opts.get('state_top') ?? 'top.sls');
  const found: Diagnostic[] = [];
  const merged = new Map<string, Map<string, TopEntry>>();
  for (const saltenv of environments) {
    for (const section of await readTopFile(context, tree, { topfile, saltenv }, found)) {
      if (pillarenv !== undefined && section.saltenv !== pillarenv) continue;
      found.push(...section.diagnostics.map(forgiven));
      const targets = merged.get(section.saltenv) ?? new Map<string, TopEntry>();
      for (const entry of section.entries) targets.set(entry.target, withNamesOnly(entry, found));
      merged.set(section.saltenv, targets);
    }
  }

  const assignments: Assignment[] = [];
  for (const [saltenv, targets] of merged) {
    const entries = [...targets.values()].sort((a, b) => a.order - b.order);
    const items = new Map<string, TopItem>();
    for (const entry of entries) {
      if (onGrainTarget && goesByGrains(context, entry)) onGrainTarget();
      for (const item of (await matchEntry(context, entry, found)) ?? []) {
        if (!items.has(item.name)) items.set(item.name, item);
      }
    }
    const optional = entries.filter((entry) => entry.ignoreMissing).flatMap((entry) => entry.items.filter(isName));
    assignments.push({ saltenv, items: [...items.values()], optional: new Set(optional.map((item) => item.name)) });
  }
  diagnostics.push(...found.map((one) => ({ ...one, summary: 'the pillar top file could not be read' })));
  return assignments;
}

/** Salt passes over any odd item in a pillar top file, even those that it refuses among states. */
function forgiven(diagnostic: Diagnostic): Diagnostic {
  return diagnostic.code === 'ignored-top-item' ? { ...diagnostic, severity: 'warning' } : diagnostic;
}

function isName(item: TopItem | TopEntry): item is TopItem {
  return 'name' in item && item.saltenv === undefined;
}

function withNamesOnly(entry: TopEntry, diagnostics: Diagnostic[]): TopEntry {
  for (const item of entry.items.filter((one) => !isName(one))) {
    const message = 'this is left out: a pillar top file takes SLS names, "match", "order" and "ignore_missing"';
    diagnostics.push({ severity: 'warning', code: 'ignored-top-item', message, span: item.place?.span() });
  }
  return { ...entry, items: entry.items.filter(isName) };
}
