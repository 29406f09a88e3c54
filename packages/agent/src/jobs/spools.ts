import { existsSync, readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { type Logger, messageOf, toValue } from '@salt-ts/core/internal';
import { type Parsed, readKeyFile, s, writeKeyFile } from '@salt-ts/transport/internal';
import { Spool } from './spool.js';

const OWNERS_FILE = 'spools-v1.json';
const FIRST = 'spool';
const FOLDER = /^spool(-[^/]*)?$/;
/** `isListed` tells of the last start. `shares` is the spool that serves this master's cluster. */
const OWNER = s.record({ master: s.text, spool: s.text, isListed: s.flag, shares: s.optional(s.text) });
type Owner = Parsed<typeof OWNER>;

/** The masters that one agent serves, and the folder where it keeps its jobs. */
export interface MasterGroup {
  readonly masters: string[];
  readonly spool: string;
}

/** Which spool in `cachedir` is whose. Each stays with its master, wherever that stands in the list. */
export class Spools {
  readonly groups: MasterGroup[];
  readonly #cachedir: string;
  readonly #log: Logger;
  #owners: Owner[];

  constructor(cachedir: string, lists: readonly string[][], log: Logger) {
    this.#cachedir = cachedir;
    this.#log = log;
    const known = this.#readOwners();
    const names = this.#assign(lists, known);
    this.groups = lists.map((masters, index) => ({ masters, spool: join(cachedir, names[index] ?? FIRST) }));
    const listed = lists.flatMap((masters, index) =>
      masters.toSorted().map((master) => {
        const { shares } = known.find((owner) => owner.master === master) ?? {};
        return { master, spool: names[index] ?? FIRST, isListed: true, shares };
      }),
    );
    const away = known.filter(({ master, spool }) => !names.includes(spool) && !lists.flat().includes(master));
    this.#owners = [...listed, ...away.map((owner) => ({ ...owner, isListed: false }))];
    if (listed.length > 0) this.#saveOwners();
    this.#warnOfStranded(names);
  }

  /**
   * The masters of a cluster share their jobs, so one agent must serve them all, and the same one after a restart: it
   * has the record of what has run. True when that is another group's, which then has this one's masters as well.
   */
  handOver(cluster: string, own: MasterGroup): boolean {
    const name = `cluster-v1-${encodeURIComponent(cluster)}`;
    const chosen = readKeyFile(join(this.#cachedir, name));
    const owner = this.groups.find(({ spool }) => basename(spool) === chosen) ?? own;
    const shares = basename(owner.spool);
    this.#note(name, shares);
    this.#owners = this.#owners.map((one) => (own.masters.includes(one.master) ? { ...one, shares } : one));
    this.#saveOwners();
    if (owner === own) return false;
    owner.masters.push(...own.masters);
    this.groups.splice(this.groups.indexOf(own), 1);
    return true;
  }

  /** The folder of each list. With nothing known, the first has `spool` and the others are named after their masters. */
  #assign(lists: readonly string[][], known: readonly Owner[]): string[] {
    const names: (string | undefined)[] = lists.map(() => undefined);
    const isFree = (name: string | undefined): boolean => name !== undefined && !names.includes(name);
    const ownersOf = (masters: string[]): Owner[] => known.filter(({ master }) => masters.includes(master));
    for (const [index, masters] of lists.entries()) {
      const spools = ownersOf(masters).map(({ spool }) => spool);
      names[index] = spools.find(isFree);
    }
    // A cluster's spool passes to another of its masters, when the one that had it is no longer listed.
    for (const [index, masters] of lists.entries()) {
      const own = names[index];
      const shared = ownersOf(masters).find(({ shares }) => isFree(shares))?.shares;
      if (shared !== undefined && (own === undefined || this.#unsent(own) === 0)) names[index] = shared;
    }
    // A new master in the place of one that has left is most likely the same, at another address.
    const left = known.filter(({ master, isListed }) => isListed && !lists.flat().includes(master));
    const vacated = [...left.map(({ shares }) => shares), ...left.map(({ spool }) => spool)];
    return lists.map((masters, index) => {
      if (masters.length === 0) return FIRST;
      let name = index === 0 && known.length === 0 ? FIRST : `spool-${encodeURIComponent(masters.toSorted().join())}`;
      while (!isFree(name) || known.some(({ spool }) => spool === name)) name += '+';
      return (names[index] ??= vacated.find(isFree) ?? name);
    });
  }

  #unsent(name: string): number {
    return new Spool(join(this.#cachedir, name)).jids().length;
  }

  #warnOfStranded(inUse: readonly string[]): void {
    for (const name of existsSync(this.#cachedir) ? readdirSync(this.#cachedir) : []) {
      if (!FOLDER.test(name) || inUse.includes(name) || this.#unsent(name) === 0) continue;
      const master = this.#owners.find(({ spool }) => spool === name)?.master ?? 'their master';
      this.#log.warning(`the returns in ${join(this.#cachedir, name)} stay unsent until ${master} is served again`);
    }
  }

  #readOwners(): Owner[] {
    const path = join(this.#cachedir, OWNERS_FILE);
    try {
      const owners = s.list(OWNER)(toValue(JSON.parse(readKeyFile(path) ?? '[]')), 'its content');
      if (owners.every(({ spool, shares = spool }) => FOLDER.test(spool) && FOLDER.test(shares))) return owners;
      throw new Error('it names a folder that is no spool');
    } catch (error) {
      this.#log.warning(`${path} is damaged, so spools go by the order of the masters: ${messageOf(error)}`);
      return [];
    }
  }

  #saveOwners(): void {
    this.#note(OWNERS_FILE, JSON.stringify(this.#owners));
  }

  /** A full disk must not keep the minion from its jobs. */
  #note(name: string, text: string): void {
    const path = join(this.#cachedir, name);
    try {
      if (readKeyFile(path) !== text) writeKeyFile(path, text, { mode: 0o600 });
    } catch (error) {
      this.#log.warning(`cannot note which spool is whose: ${messageOf(error)}`);
    }
  }
}
