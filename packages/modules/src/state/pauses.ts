import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Context } from '@salt-ts/catalog/internal';
import { dict, type Dict, isDict, numeric, SaltError, str, truthy } from '@salt-ts/core/internal';
import { dumpJson, loadJson } from '@salt-ts/renderer/internal';
import { writeFileAtomically } from '../host/atomic-write.js';

/** The key of a pause that names no state. */
const ANY_STATE = '__all__';
const POLL_MS = 200;

const folderOf = ({ opts }: Context): string => join(str(opts.get('cachedir') ?? ''), 'state_pause');

function fileOf(context: Context, jid: string): string {
  if (!/^[\w-]+$/.test(jid)) throw new SaltError('bad-jid', `"${jid}" is not a job ID`);
  return join(folderOf(context), jid);
}

/** A job's pauses and soft kills, by state ID. */
function readMarks(file: string): Dict {
  try {
    const marks = loadJson({ file, text: readFileSync(file, 'utf8') });
    return isDict(marks) ? marks : new Map();
  } catch {
    // There are none, or they were lifted just now.
    return new Map();
  }
}

/** Puts a mark before a state of a job, or with none lifts it. Lifting the mark of no state lifts them all. */
export async function setMark(context: Context, jid: string, id: string | undefined, mark?: Dict): Promise<undefined> {
  const file = fileOf(context, jid);
  const marks = mark || id !== undefined ? readMarks(file) : dict();
  if (mark) marks.set(id ?? ANY_STATE, mark);
  else marks.delete(id ?? ANY_STATE);
  mkdirSync(folderOf(context), { recursive: true, mode: 0o700 });
  if (marks.size === 0) rmSync(file, { force: true });
  else await writeFileAtomically(file, dumpJson(marks), { mode: 0o600 });
}

export function allMarks(context: Context, jid: string | undefined): Dict {
  const jids = existsSync(folderOf(context)) ? readdirSync(folderOf(context)) : [];
  const wanted = jids.filter((one) => !one.startsWith('.') && (jid === undefined || one === jid));
  return new Map(wanted.map((one) => [one, readMarks(join(folderOf(context), one))]));
}

export interface Gate {
  /** Waits out any pause before a state. False means that the run is to end. */
  mayStart(this: void, chunk: Dict): true | Promise<boolean>;
  close(): void;
}

export function openGate(context: Context): Gate {
  const file = join(folderOf(context), context.job.jid);
  const wait = async (chunk: Dict): Promise<boolean> => {
    for (const began = Date.now(); ; await sleep(POLL_MS)) {
      const marks = readMarks(file);
      const mark = marks.get(str(chunk.get('__id__') ?? null)) ?? marks.get(ANY_STATE);
      if (!isDict(mark)) return true;
      if (truthy(mark.get('kill'))) return false;
      if (Date.now() - began >= Number(numeric(mark.get('duration')) ?? Infinity) * 1000) return true;
    }
  };
  return { mayStart: (chunk) => !existsSync(file) || wait(chunk), close: () => rmSync(file, { force: true }) };
}
