import { lstatSync } from 'node:fs';
import { MasterClient } from '@salt-ts/client/internal';
import type { Config } from '@salt-ts/config/internal';
import { errorCode, SaltError } from '@salt-ts/core/internal';
import { NATIVE_FOLDER, parsePublicKey, publicKeyPem } from '@salt-ts/transport/internal';
import { isClustered } from '../store/location.js';
import { readArchive, writeArchive } from './archive.js';
import { clashes, ownFiles, putOwnFiles } from './own-files.js';
import type { Entry, Holder, Kind, Row } from './records.js';

export interface Transfer {
  readonly from: string;
  readonly to: string;
  readonly counts: ReadonlyMap<Kind, number>;
  /** Files that were in the way, under their new names. */
  readonly renamed: readonly string[];
}

const FORCE = 'give --force to replace what is there';

/** Writes all that a master keeps to one file. The master may be running. */
export async function backUp(config: Config, force: boolean, path: string): Promise<Transfer> {
  const existing = lstatSync(path, { throwIfNoEntry: false });
  // The backup takes the name itself, which would do away with a link or a device, such as /dev/stdout.
  if (existing && !existing.isFile())
    throw new SaltError('cannot-write', `${path} is not a plain file`, { help: 'name the file to write' });
  if (existing && !force) throw new SaltError('file-exists', `${path} already exists`, { help: FORCE });
  const files = filesOfMaster(config);
  return withHolder(config, async (holder) => {
    const counts = new Map<Kind, number>();
    async function* entries(): AsyncIterable<Entry> {
      for (const row of files) yield { kind: 'files', row };
      yield* holder.entries();
    }
    await writeArchive(path, counting(entries(), counts));
    return { from: holder.place, to: path, counts, renamed: [] };
  });
}

/** Puts a backup of either kind of store into the one that the config names. */
export async function restoreBackup(config: Config, force: boolean, path: string): Promise<Transfer> {
  const pkiDir = config.text('pki_dir');
  const counts = new Map<Kind, number>();
  const files: Row<'files'>[] = [];
  for await (const { kind, row } of counting(readArchive(path), counts)) if (kind === 'files') files.push(row);
  await requireStopped(config);
  const [clash] = clashes(pkiDir, files);
  if (clash && !force) throw new SaltError('in-use', `${clash} differs from the one in the backup`, { help: FORCE });
  return withHolder(config, async (holder) => {
    if (!force) await requireUnused(holder);
    async function* stored(): AsyncIterable<Entry> {
      for await (const entry of readArchive(path)) {
        // A job that was waiting then may have run since, and must not be sent again.
        if (entry.kind === 'jobs') yield { ...entry, row: { ...entry.row, deliver_until: 0, sealed_order: undefined } };
        else if (entry.kind !== 'files') yield entry;
      }
    }
    await holder.replace(stored(), publicKeyIn(files));
    return { from: path, to: holder.place, counts, renamed: putOwnFiles(pkiDir, files) };
  });
}

/** Copies the key files, the tokens and `master.db` into `cluster_store`, and leaves them as they are. */
export async function moveToPostgres(config: Config, force: boolean): Promise<Transfer> {
  if (!isClustered(config)) throw config.invalid('cluster_store', 'must name the database to move to');
  const files = filesOfMaster(config);
  await requireStopped(config);
  const embedded = await openEmbedded(config);
  if (!(await embedded.isInUse())) throw new SaltError('nothing-to-move', `${embedded.place} hold no key and no job`);
  return withHolder(config, async (holder) => {
    if (!force) await requireUnused(holder);
    const counts = new Map<Kind, number>();
    await holder.replace(counting(embedded.entries(), counts), publicKeyIn(files));
    return { from: embedded.place, to: holder.place, counts, renamed: [] };
  });
}

const openEmbedded = async (config: Config): Promise<Holder> => new (await import('./embedded.js')).Embedded(config);

async function withHolder<T>(config: Config, work: (holder: Holder) => Promise<T>): Promise<T> {
  const holder = isClustered(config)
    ? await (await import('./shared.js')).Shared.open(config)
    : await openEmbedded(config);
  return work(holder).finally(() => holder.close());
}

function filesOfMaster(config: Config): Row<'files'>[] {
  const files = ownFiles(config.text('pki_dir'));
  if (files.some(({ path }) => /(^|\/)master\.pem$/.test(path))) return files;
  throw new SaltError('no-master', `${config.text('pki_dir')} has no master.pem, so no master has run with it`, {
    help: "name the master's config folder with -c",
  });
}

/** The public half of the master's X25519 key. One in `native/` is there because Salt's has the usual name. */
function publicKeyIn(files: readonly Row<'files'>[]): string | undefined {
  const [key] = ['master.pub', `${NATIVE_FOLDER}/master.pub`].flatMap((name) => {
    const content = files.find(({ path }) => path === name)?.content;
    return (content && parsePublicKey(Buffer.from(content).toString())) ?? [];
  });
  return key && publicKeyPem(key);
}

async function requireUnused(holder: Holder): Promise<void> {
  if (await holder.isInUse())
    throw new SaltError('in-use', `there are keys or jobs already in ${holder.place}`, { help: FORCE });
}

async function requireStopped(config: Config): Promise<void> {
  try {
    (await MasterClient.connect(config.text('sock_dir'))).close();
  } catch (error) {
    if (errorCode(error) === 'master-down') return;
    throw error;
  }
  throw new SaltError('master-running', 'the master is running', { help: 'stop it first' });
}

async function* counting(entries: AsyncIterable<Entry>, counts: Map<Kind, number>): AsyncIterable<Entry> {
  for await (const entry of entries) {
    counts.set(entry.kind, (counts.get(entry.kind) ?? 0) + 1);
    yield entry;
  }
}
