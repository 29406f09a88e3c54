import { closeSync, fstatSync, openSync, readdirSync, readFileSync, readSync, realpathSync, statSync } from 'node:fs';
import { basename, join, posix, resolve } from 'node:path';
import { gzipSync } from 'node:zlib';
import type { Config } from '@salt-ts/config/internal';
import { type Dict, dict, errorCode, isDict, messageOf, SaltError, type Value } from '@salt-ts/core/internal';
import { printOutput } from '@salt-ts/output/internal';
import { packArguments } from '@salt-ts/transport/internal';
import { hasFailed } from '../batch.js';
import type { MasterClient } from '../master-client.js';
import type { Outcome, Target } from '../protocol.js';
import { absenceText, EXIT, reportNoMatch } from './job-report.js';

/** What `salt-cp` sends in one job. More than this needs `--chunked`. */
const MAX_WHOLE_BYTES = 100 * 2 ** 20;

export interface Copy {
  readonly target: Target;
  readonly sources: readonly string[];
  readonly dest: string;
  readonly chunked: boolean;
  readonly compressed: boolean;
}

interface Item {
  /** Undefined for an empty folder. */
  readonly source: string | undefined;
  readonly dest: string;
}

interface Piece {
  readonly data: Uint8Array | null;
  readonly append: boolean;
  readonly last: boolean;
  readonly mode: number | null;
}

type Send = (target: Target, fun: string, args: Value[], kwargs?: Dict) => Promise<Outcome[]>;

/** Copies files from this machine to minions, and prints the result. Resolves to the exit code. */
export async function copyFiles(client: MasterClient, config: Config, copy: Copy): Promise<number> {
  let anyFailed = false;
  const send: Send = async (target, fun, args, kwargs = new Map()) => {
    const job = {
      ...target,
      fun,
      arg: packArguments(args, kwargs),
      timeout: config.number('timeout'),
      forgetArguments: true,
    };
    const running = await client.run(job);
    const outcomes: Outcome[] = running.missing.map((id) => ({ id, status: 'offline' }));
    for await (const outcome of running.outcomes) if (outcome.status !== 'unmatched') outcomes.push(outcome);
    anyFailed ||= outcomes.some(hasFailed);
    return outcomes.sort((a, b) => (a.id < b.id ? -1 : 1));
  };
  const results = await (copy.chunked
    ? sendInPieces(send, copy, config.number('salt_cp_chunk_size'))
    : sendWhole(send, copy));
  if (results.size === 0) return reportNoMatch(config, copy.target.tgt);
  await printOutput(results, undefined, config.opts);
  return anyFailed ? EXIT.failed : EXIT.ok;
}

function resultOf({ status, return: value = null }: Outcome): Value {
  return status === 'returned' || status === 'unmatched' ? value : (absenceText(status).split('\n')[0] ?? '');
}

function reading<T>(path: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw error instanceof SaltError
      ? error
      : new SaltError('no-source', `cannot read ${path}: ${errorCode(error) ?? messageOf(error)}`);
  }
}

async function sendWhole(send: Send, { target, sources, dest }: Copy): Promise<Dict> {
  const files: Dict = new Map();
  let bytes = 0;
  for (const source of sources) {
    const stats = reading(source, () => statSync(source));
    if (stats.isDirectory() || (bytes += stats.size) > MAX_WHOLE_BYTES) {
      const problem = stats.isDirectory() ? 'is a folder' : 'makes this too much for one job';
      throw new SaltError('needs-chunks', `${source} ${problem}`, { help: 'add --chunked' });
    }
    files.set(
      resolve(source),
      reading(source, () => readFileSync(source)),
    );
  }
  return new Map((await send(target, 'cp.recv', [files, dest])).map((outcome) => [outcome.id, resultOf(outcome)]));
}

function itemsOf({ sources, dest }: Copy): Item[] {
  const walk = (source: string, to: string, parents: readonly string[]): Item[] =>
    reading(source, () => {
      const stats = statSync(source);
      if (stats.isFile()) return [{ source, dest: to }];
      if (!stats.isDirectory()) throw new Error('it is neither a file nor a folder');
      const real = realpathSync(source);
      if (parents.includes(real)) throw new Error('it links back to a folder that holds it');
      const items = readdirSync(source)
        .sort()
        .flatMap((name) => walk(join(source, name), posix.join(to, name), [...parents, real]));
      return items.length > 0 ? items : [{ source: undefined, dest: to }];
    });
  const isFolder =
    sources.length > 1 || /[\\/]$/.test(dest) || sources.some((one) => reading(one, () => statSync(one)).isDirectory());
  return sources.flatMap((source) => walk(source, isFolder ? posix.join(dest, basename(resolve(source))) : dest, []));
}

async function sendInPieces(send: Send, copy: Copy, pieceBytes: number): Promise<Dict> {
  const results: Dict = new Map();
  for (const item of itemsOf(copy)) {
    let target = copy.target;
    for (const { data, append, last, mode } of piecesOf(item, Math.max(1, pieceBytes))) {
      const piece = data && copy.compressed ? gzipSync(data) : data;
      const outcomes = await send(
        target,
        'cp.recv_chunked',
        [item.dest, piece, append, copy.compressed, mode],
        dict({ last }),
      );
      for (const outcome of outcomes) {
        const ofMinion = results.get(outcome.id);
        results.set(outcome.id, (isDict(ofMinion) ? ofMinion : new Map()).set(item.dest, resultOf(outcome)));
      }
      // A minion that missed a piece must not get the rest, or it would make a file with a hole.
      target = { tgt: outcomes.filter((outcome) => !hasFailed(outcome)).map(({ id }) => id), tgt_type: 'list' };
      if (target.tgt.length === 0) break;
    }
  }
  return results;
}

function* piecesOf({ source }: Item, pieceBytes: number): Iterable<Piece> {
  if (source === undefined) return yield { data: null, append: false, last: true, mode: null };
  const file = reading(source, () => openSync(source, 'r'));
  try {
    const { mode, size } = fstatSync(file);
    for (let position = 0, last = false; !last;) {
      const buffer = Buffer.allocUnsafe(pieceBytes);
      const bytesRead = readSync(file, buffer);
      last = bytesRead === 0 || position + bytesRead >= size;
      yield { data: buffer.subarray(0, bytesRead), append: position > 0, last, mode: mode & 0o7777 };
      position += bytesRead;
    }
  } finally {
    closeSync(file);
  }
}
