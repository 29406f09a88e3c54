import { setImmediate } from 'node:timers/promises';
import type { ParsedFlags } from '@salt-ts/config/internal';
import { SlsTree } from '@salt-ts/fileserver/internal';
import { type PROJECT_FLAGS, projectFromFlags } from '../offline/flags.js';
import type { MinionSettings, Project } from '../offline/types.js';
import type { StateSource } from '../types.js';
import { compareSides } from './compare-states.js';
import type { MinionDiff } from './report.js';
import type { Recordings } from './reuse.js';
import { projectAt, type Revision } from './revision.js';
import { requireStates, type SELECTION_FLAGS, selectStates } from './selection.js';
import { Side, type Stage } from './side.js';

export type DiffFlags = ParsedFlags<typeof PROJECT_FLAGS & typeof SELECTION_FLAGS>['flags'];

/** Plain data, so that a thread can be given it. */
export interface DiffJob {
  readonly flags: DiffFlags;
  readonly repository: string;
  readonly before: Revision;
  readonly after: Revision;
  /** False renders everything on both sides, which is what reuse is tested against. */
  readonly reuses: boolean;
  /** The index of the next minion that no thread has taken. */
  readonly next: Int32Array;
}

/** Compares minions until none is left. */
export async function diffMinions(
  job: DiffJob,
  project: Project = projectFromFlags(job.flags.tree ?? '.', job.flags),
): Promise<MinionDiff[]> {
  const [before, after] = await stagesOf(job, project);
  const comparison = { labels: [job.before.label, job.after.label], reuses: job.reuses } as const;
  const done: MinionDiff[] = [];
  const take = (): MinionSettings | undefined => project.minions[Atomics.add(job.next, 0, 1)];
  for (let minion = take(); minion; minion = take()) {
    done.push(await compareSides(await Side.compile(before, minion), await Side.compile(after, minion), comparison));
    // Renders never wait, so a signal would otherwise go unheard until the end.
    await setImmediate();
  }
  return done;
}

async function stagesOf(job: DiffJob, project: Project): Promise<[Stage, Stage]> {
  const recordings: Recordings | undefined = job.reuses ? new Map() : undefined;
  const stageAt = async (revision: Revision): Promise<Stage> => {
    const own = projectAt(project, job.repository, revision);
    return { project: own, source: await selectStates(own, job.flags.sls), modules: await modulesOf(own), recordings };
  };
  const [before, after] = [await stageAt(job.before), await stageAt(job.after)];
  requireStates(before.source, after.source);
  return [
    { ...before, source: await withoutAbsent(before, after, job.flags.saltenv) },
    { ...after, source: await withoutAbsent(after, before, job.flags.saltenv) },
  ];
}

/** An SLS that only the other revision has is the change, and no error. */
async function withoutAbsent({ source, project }: Stage, other: Stage, saltenv = 'base'): Promise<StateSource> {
  if (source.kind !== 'sls') return source;
  const here = await new SlsTree(project.files).names(saltenv);
  const there = await new SlsTree(other.project.files).names(saltenv);
  return { kind: 'sls', names: source.names.filter((name) => here.includes(name) || !there.includes(name)) };
}

async function modulesOf({ files }: Project): Promise<string> {
  const digests: unknown[] = [];
  for (const saltenv of await files.environments()) {
    for (const path of await files.listFiles(saltenv, '_modules/')) digests.push(path, await files.info(path, saltenv));
  }
  return JSON.stringify(digests);
}
