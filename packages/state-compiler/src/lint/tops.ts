import type { Context, FileClient } from '@salt-ts/catalog/internal';
import { type Diagnostic, diagnosticsOf, isDict, str } from '@salt-ts/core/internal';
import { readTopFile, SlsTree, type TopEntry, type TopItem } from '@salt-ts/fileserver/internal';
import { compileMatcher, type Matcher } from '@salt-ts/targeting/internal';
import { warning } from './notes.js';
import type { Entry } from './run.js';

/** A target of a top file, with the SLS that it gives. */
export interface Target {
  /** Absent when the target is malformed, or needs something that only a master has. */
  readonly matcher: Matcher | undefined;
  readonly entries: readonly Entry[];
}

export interface Tops {
  readonly targets: readonly Target[];
  readonly diagnostics: readonly Diagnostic[];
  /** Whether a top file could not be read, so that what it reaches is not known. */
  readonly isBroken: boolean;
}

/** Reads every environment's top file, and checks each target and name whether or not it is this minion's. */
export async function surveyTops(context: Context, files: FileClient, kind: 'state' | 'pillar'): Promise<Tops> {
  const tree = new SlsTree(files);
  const topfile = str(context.opts.get('state_top') ?? 'top.sls');
  const diagnostics: Diagnostic[] = [];
  const targets: Target[] = [];

  const visit = async (entry: TopEntry, section: string): Promise<void> => {
    const matcher = matcherOf(context, entry, diagnostics);
    if (kind === 'pillar' && matcher?.readsGrains) {
      const message = `the pillar target "${entry.target}" reads grains, and a minion can claim any`;
      diagnostics.push(warning('pillar-on-grains', message, entry.place.span('key'), 'match secrets by minion id'));
    }
    const entries: Entry[] = [];
    for (const item of entry.items) {
      if ('target' in item) await visit(item, section);
      else if (await exists(item, item.saltenv ?? section, entry.ignoreMissing)) {
        entries.push({ ...item, saltenv: item.saltenv ?? section });
      }
    }
    targets.push({ matcher, entries });
  };

  const exists = async ({ name, place }: TopItem, saltenv: string, isOptional: boolean): Promise<boolean> => {
    const [first = name] = await tree.expand(name, saltenv);
    if (await tree.read(first, saltenv).catch(() => true)) return true;
    if (isOptional) return false;
    const missing = await tree.missing(name, saltenv, place?.span());
    // A checkout is often one branch of several, each an environment. Salt skips a section for one that it lacks.
    const isServed = await tree.serves(saltenv);
    diagnostics.push(isServed ? missing : { ...missing, severity: 'warning', code: 'ignored-top-item' });
    return false;
  };

  let isBroken = false;
  for (const saltenv of await tree.environments()) {
    const faults: Diagnostic[] = [];
    for (const section of await readTopFile(context, tree, { topfile, saltenv }, faults)) {
      faults.push(...section.diagnostics);
      for (const entry of section.entries) await visit(entry, section.saltenv);
    }
    isBroken ||= faults.some(({ severity }) => severity === 'error');
    diagnostics.push(...faults);
  }
  return { targets, diagnostics, isBroken };
}

function matcherOf({ opts }: Context, entry: TopEntry, diagnostics: Diagnostic[]): Matcher | undefined {
  const nodegroups = opts.get('nodegroups');
  const needsMaster = /^(?:range|data|exsel)$/.test(entry.matcher ?? '') || /(?:^|[\s(])R@/.test(entry.target);
  const needsGroups = entry.matcher === 'nodegroup' || /(?:^|[\s(])N@/.test(entry.target);
  if (needsMaster || (entry.matcher === 'nodegroup' && !isDict(nodegroups))) return undefined;
  // Without the master's nodegroups, each is taken for a minion's id, so that the rest is still checked.
  const target = needsGroups && !isDict(nodegroups) ? entry.target.replaceAll('N@', 'L@') : entry.target;
  try {
    return compileMatcher(target, { type: entry.matcher, nodegroups: isDict(nodegroups) ? nodegroups : undefined });
  } catch (error) {
    const span = entry.place.span('key');
    for (const one of diagnosticsOf(error)) diagnostics.push({ ...one, code: 'bad-target', span });
    return undefined;
  }
}
