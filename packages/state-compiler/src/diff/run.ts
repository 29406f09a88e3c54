import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import path from 'node:path';
import { SaltError } from '@salt-ts/core/internal';
import { startDiffThread } from '../diff-thread.js';
import { projectFromFlags } from '../offline/flags.js';
import type { Project } from '../offline/types.js';
import { type DiffFlags, type DiffJob, diffMinions } from './differ.js';
import { copyIgnored, exportCommit, mergeBase, repositoryOf, resolveRevision } from './git.js';
import { groupDiffs } from './group.js';
import type { DiffReport, MinionDiff } from './report.js';
import { type Revision, rootsIn } from './revision.js';

const MOST_THREADS = 8;
/** A thread starts cold, so it pays only with about this many minions to itself. */
const MINIONS_PER_THREAD = 12;

export interface DiffOptions {
  readonly threads?: number | undefined;
  readonly reuses?: boolean | undefined;
}

/** `revisions` is one or two names, `A..B` or `A...B`. One alone is compared with the work tree. */
export async function diffRevisions(
  revisions: readonly string[],
  flags: DiffFlags,
  { threads, reuses = true }: DiffOptions = {},
): Promise<DiffReport> {
  const project = projectFromFlags(flags.tree ?? '.', flags);
  const repository = repositoryOf(path.resolve(flags.tree ?? '.'));
  const roots = rootsIn(project, repository);
  if (roots.length === 0) throw new SaltError('usage', `none of the project's folders is in ${repository}`);
  const [first, second] = endsOf(repository, revisions);

  // It is for the owner alone, since it holds pillar.
  const scratch = realpathSync(mkdtempSync(path.join(tmpdir(), 'salt-ts-diff-')));
  const remove = (): void => rmSync(scratch, { recursive: true, force: true });
  process.once('exit', remove);
  const exported = ({ label, commit }: End, name: string): Revision => {
    const folder = path.join(scratch, name);
    exportCommit(repository, commit, folder);
    copyIgnored(repository, roots, folder);
    return { label, folder };
  };
  try {
    const [before, after] = [exported(first, 'before'), second ? exported(second, 'after') : { label: 'work tree' }];
    const next = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
    const diffs = await share({ flags, repository, before, after, reuses, next }, project, threads);
    return { before: before.label, after: after.label, ...groupDiffs(diffs) };
  } finally {
    process.off('exit', remove);
    remove();
  }
}

interface End {
  readonly label: string;
  readonly commit: string;
}

function endsOf(repository: string, [first = '', second]: readonly string[]): [End, End | undefined] {
  const end = (label: string): End => ({ label, commit: resolveRevision(repository, label) });
  const [, left, dots, right] = (second === undefined && /^(.*?)(\.\.\.?)(.*)$/s.exec(first)) || [];
  if (dots === undefined) return [end(first), second === undefined ? undefined : end(second)];
  const [from, to] = [left || 'HEAD', right || 'HEAD'];
  return [
    dots === '..' ? end(from) : { label: `the merge base with ${from}`, commit: mergeBase(repository, from, to) },
    end(to),
  ];
}

async function share(job: DiffJob, project: Project, threads: number | undefined): Promise<MinionDiff[]> {
  const { minions } = project;
  const worthwhile = Math.min(availableParallelism(), MOST_THREADS, Math.floor(minions.length / MINIONS_PER_THREAD));
  const count = Math.min(threads ?? worthwhile, minions.length);
  const parts = await Promise.all(
    count > 1 ? Array.from({ length: count }, () => startDiffThread(job)) : [diffMinions(job, project)],
  );
  const byId = new Map(parts.flat().map((diff) => [diff.id, diff]));
  return minions.flatMap(({ id }) => byId.get(id) ?? []);
}
