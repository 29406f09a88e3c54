import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Context } from '@salt-ts/catalog/internal';
import { dict, type Dict, isDict, numeric, SaltError, str, truthy } from '@salt-ts/core/internal';
import { cachePath, keep, readKept } from './store.js';

/** The key of a pause that names no state. */
const ANY_STATE = '__all__';
const POLL_MS = 200;
const LOOK_EVERY_SECONDS = 0.001;

const folderOf = (context: Context): string => cachePath(context, 'state_pause');

function fileOf(context: Context, jid: string): string {
  if (!/^[\w-]+$/.test(jid)) throw new SaltError('bad-jid', `"${jid}" is not a job ID`);
  return join(folderOf(context), jid);
}

/** Puts a mark before a state of a job, or with none lifts it. Lifting the mark of no state lifts them all. */
export async function setMark(context: Context, jid: string, id: string | undefined, mark?: Dict): Promise<undefined> {
  const file = fileOf(context, jid);
  const marks = mark || id !== undefined ? readKept(file) : dict();
  if (mark) marks.set(id ?? ANY_STATE, mark);
  else marks.delete(id ?? ANY_STATE);
  await keep(file, marks);
}

export function allMarks(context: Context, jid: string | undefined): Dict {
  const jids = existsSync(folderOf(context)) ? readdirSync(folderOf(context)) : [];
  const wanted = jids.filter((one) => !one.startsWith('.') && (jid === undefined || one === jid));
  return new Map(wanted.map((one) => [one, readKept(join(folderOf(context), one))]));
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
      const marks = readKept(file);
      const mark = marks.get(str(chunk.get('__id__') ?? null)) ?? marks.get(ANY_STATE);
      if (!isDict(mark)) return true;
      if (truthy(mark.get('kill'))) return false;
      if (Date.now() - began >= Number(numeric(mark.get('duration')) ?? Infinity) * 1000) return true;
    }
  };
  // Looking before every state would be a good part of the cost of a quick one.
  let clearUntil = 0;
  const mayStart = (chunk: Dict): true | Promise<boolean> => {
    if (process.uptime() < clearUntil) return true;
    if (existsSync(file)) return wait(chunk);
    clearUntil = process.uptime() + LOOK_EVERY_SECONDS;
    return true;
  };
  return { mayStart, close: () => rmSync(file, { force: true }) };
}
