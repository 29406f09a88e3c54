import { type FSWatcher, lstatSync, readdirSync, type Stats, statSync, watch } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { compileRegex, type Dict, isDict, matchGlob, str, truthy, type Value } from '@salt-ts/core/internal';
import { badBeacon, type Beacon, type BeaconEvent, mappingOf } from '../beacon.js';

type Change = 'create' | 'delete' | 'modify' | 'attrib';

/** Node tells only that a name changed, so each of inotify's masks is matched by what became of the file. */
const MASKS = new Map<string, Change[]>([
  ['create', ['create']],
  ['moved_to', ['create']],
  ['delete', ['delete']],
  ['delete_self', ['delete']],
  ['moved_from', ['delete']],
  ['move_self', ['delete']],
  ['modify', ['modify']],
  ['close_write', ['modify', 'create']],
  ['attrib', ['attrib']],
]);
const MAX_QUEUED = 10_000;

function exclusion(rule: Value): (path: string) => boolean {
  const [[key, options] = [rule, null]] = isDict(rule) ? rule : [];
  const pattern = str(key);
  if (isDict(options) && truthy(options.get('regex'))) return (path) => Boolean(compileRegex(pattern).search(path));
  return (path) => (pattern.includes('*') ? matchGlob(pattern, path) : path.startsWith(pattern));
}

function changeBetween(old: Stats | undefined, now: Stats | undefined): Change | undefined {
  if (!old || !now) return now ? 'create' : old && 'delete';
  if (old.ino !== now.ino || old.size !== now.size || old.mtimeMs !== now.mtimeMs)
    return now.isDirectory() ? undefined : 'modify';
  return old.ctimeMs === now.ctimeMs ? undefined : 'attrib';
}

/** One configured path. A file is watched through its folder, so that it is still seen after it is replaced. */
class Watch {
  readonly #root: string;
  readonly #options: Dict;
  readonly #masks: string[];
  readonly #excluded: ((path: string) => boolean)[];
  readonly #emit: (event: BeaconEvent) => void;
  readonly #folders = new Map<string, FSWatcher>();
  readonly #known = new Map<string, Stats>();
  #hasOpened = false;

  constructor(path: string, options: Value, emit: (event: BeaconEvent) => void) {
    this.#root = resolve(path);
    this.#options = mappingOf(options, path, ['mask', 'recurse', 'auto_add', 'exclude']);
    this.#masks = [this.#options.get('mask') ?? ['create', 'delete', 'modify']].flat().map(str);
    this.#excluded = [this.#options.get('exclude') ?? []].flat().map(exclusion);
    this.#emit = emit;
    const unknown = this.#masks.find((mask) => !MASKS.has(mask));
    if (unknown) throw badBeacon(`the mask "${unknown}" is not supported`, `use ${[...MASKS.keys()].join(', ')}`);
  }

  /** Called at each poll, since no watch sees the path's folder being replaced, or a change behind a link. */
  refresh(): void {
    const parent = dirname(this.#root);
    if (!this.#folders.has(parent) && statOf(parent)) {
      this.#watch(parent, (name) => {
        if (name === basename(this.#root)) this.#look(this.#root);
        // A folder that is removed or moved reports its own name.
        else if (name === basename(parent)) this.#unwatch(parent);
      });
    }
    if (this.#hasOpened) return this.#look(this.#root);
    this.#hasOpened = true;
    this.#learn(this.#root, true);
  }

  close(): void {
    for (const watcher of this.#folders.values()) watcher.close();
  }

  #watch(folder: string, changed: (name: string) => unknown): void {
    this.#folders.get(folder)?.close();
    this.#folders.set(
      folder,
      watch(folder, (_kind, name) => name !== null && changed(name)).on('error', () => this.#folders.delete(folder)),
    );
  }

  #learn(path: string, descend: boolean): void {
    const stats = this.#stat(path);
    if (stats) this.#known.set(path, stats);
    if (!stats?.isDirectory() || !descend) return;
    this.#watch(path, (name) => this.#look(join(path, name)));
    for (const name of readdirSync(path)) this.#learn(join(path, name), truthy(this.#options.get('recurse')));
  }

  #look(path: string): void {
    const [old, now] = [this.#known.get(path), this.#stat(path)];
    const change = changeBetween(old, now);
    const isOtherFolder = old?.isDirectory() && old.ino !== now?.ino;
    if (isOtherFolder) this.#forgetFolder(path);
    if (now) this.#known.set(path, now);
    else this.#known.delete(path);
    try {
      if (change === 'create' || isOtherFolder)
        this.#learn(path, path === this.#root || truthy(this.#options.get('auto_add')));
    } catch {
      // It is gone again, which its own event will say.
    }
    if (!change || this.#excluded.some((excludes) => excludes(path))) return;
    // A new file that has content was also written to.
    const changes: Change[] = change === 'create' && now?.isFile() && now.size > 0 ? [change, 'modify'] : [change];
    const suffix = (now ?? old)?.isDirectory() ? '|IN_ISDIR' : '';
    for (const mask of this.#masks.filter((one) => MASKS.get(one)?.some((kind) => changes.includes(kind)))) {
      this.#emit({
        tag: path === this.#root ? path : dirname(path),
        path,
        change: `IN_${mask.toUpperCase()}${suffix}`,
      });
    }
  }

  #forgetFolder(folder: string): void {
    const isWithin = (path: string): boolean => `${path}/`.startsWith(`${folder}/`);
    for (const path of this.#known.keys()) if (isWithin(path)) this.#known.delete(path);
    for (const path of this.#folders.keys()) if (isWithin(path)) this.#unwatch(path);
  }

  #unwatch(folder: string): void {
    this.#folders.get(folder)?.close();
    this.#folders.delete(folder);
  }

  /** Only the configured path may be a link that is followed. */
  #stat(path: string): Stats | undefined {
    return statOf(path, path === this.#root);
  }
}

function statOf(path: string, follow = true): Stats | undefined {
  try {
    return follow ? statSync(path) : lstatSync(path);
  } catch {
    return undefined;
  }
}

const beacon: Beacon = (settings) => {
  const files = mappingOf(mappingOf(settings, 'the inotify beacon', ['files', 'coalesce']).get('files'), 'files');
  const queue: BeaconEvent[] = [];
  const emit = (event: BeaconEvent): void => {
    const repeats =
      truthy(settings.get('coalesce')) &&
      queue.some((one) => one['path'] === event['path'] && one['change'] === event['change']);
    if (queue.length === MAX_QUEUED) queue.push({ tag: '', path: '', change: 'IN_Q_OVERFLOW' });
    else if (!repeats && queue.length < MAX_QUEUED) queue.push(event);
  };
  const watches = [...files].map(([path, options]) => new Watch(str(path), options, emit));
  return {
    poll() {
      for (const one of watches) one.refresh();
      return queue.splice(0);
    },
    close: () => watches.forEach((one) => one.close()),
  };
};

export default { beacon };
