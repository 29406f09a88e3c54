import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Dict, isDict, str } from '@salt-ts/core/internal';
import { dumpJson, loadJson } from '@salt-ts/renderer/internal';

/** A file for each running job lets the daemon, its children and `salt-call` see each other. */
const folderOf = (opts: Dict): string => join(str(opts.get('cachedir') ?? ''), 'running');

function processStatus(pid: number | string): { parent: number; started: string } | undefined {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
    const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
    return fields[0] === 'Z' ? undefined : { parent: Number(fields[1]), started: fields[19] ?? '' };
  } catch {
    return undefined;
  }
}

/** Tells a process from a later one with the same number. Undefined once it has ended. */
export function processStart(pid: number): string | undefined {
  return processStatus(pid)?.started;
}

/** Records that process `pid` runs a job, and gives the way to take the record back. */
export function announceJob(opts: Dict, job: Dict, pid: number): () => void {
  const folder = folderOf(opts);
  const file = join(folder, `${pid}-${processStart(pid)}`);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  writeFileSync(`${file}.new`, dumpJson(new Map([...job, ['pid', pid]])), { mode: 0o600 });
  renameSync(`${file}.new`, file);
  return () => rmSync(file, { force: true });
}

export function runningJobs(opts: Dict): Dict[] {
  const folder = folderOf(opts);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  return readdirSync(folder).flatMap((name) => {
    const [, pid, started, draft] = /^(\d+)-(\d+)(\.new)?$/.exec(name) ?? [];
    const file = join(folder, name);
    if (pid === undefined) return [];
    if (processStatus(pid)?.started !== started) rmSync(file, { force: true });
    if (draft) return [];
    try {
      return [loadJson({ file, text: readFileSync(file, 'utf8') })].filter(isDict);
    } catch {
      // The job is over.
      return [];
    }
  });
}

/** Signals a process and all that descend from it. */
export function signalTree(root: number, signal: number | NodeJS.Signals): void {
  const parents = readdirSync('/proc')
    .filter((name) => /^\d+$/.test(name))
    .map((name) => [Number(name), processStatus(name)?.parent] as const);
  const tree = new Set([root]);
  for (const member of tree) for (const [pid, parent] of parents) if (parent === member) tree.add(pid);
  for (const pid of tree) {
    try {
      process.kill(pid, signal);
    } catch {
      // It has ended meanwhile.
    }
  }
}
