import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, statSync } from 'node:fs';
import { once, SaltError } from '@salt-ts/core/internal';

export interface User {
  readonly name: string;
  readonly passwd: string;
  readonly uid: number;
  readonly gid: number;
  readonly gecos: string;
  readonly home: string;
  readonly shell: string;
}

export interface Group {
  readonly name: string;
  readonly passwd: string;
  readonly gid: number;
  readonly members: readonly string[];
}

/** How long an answer from a directory service is trusted. */
const REMOTE_LIFE_MS = 5000;
const GETENT_TIMEOUT_MS = 60_000;

/** One NSS database. Its file answers without a process, and is read again whenever it changes; `getent` has the rest. */
class Database<T> {
  #version = '';
  #local = new Map<string | number, T>();
  readonly #remote = new Map<string | number, { entry: T | undefined; until: number }>();
  readonly #fileComesFirst = once(() => {
    const config = existsSync('/etc/nsswitch.conf') ? readFileSync('/etc/nsswitch.conf', 'utf8') : '';
    const first = new RegExp(`^${this.name}:\\s*(\\w+)`, 'm').exec(config)?.[1] ?? 'files';
    return first === 'files' || first === 'compat';
  });

  constructor(
    private readonly name: 'passwd' | 'group',
    private readonly parse: (fields: string[]) => T,
  ) {}

  find(key: string | number): T | undefined {
    this.#refresh();
    const local = this.#local.get(key);
    if (local && this.#fileComesFirst()) return local;
    const kept = this.#remote.get(key);
    if (kept && kept.until > Date.now()) return kept.entry;
    const [fields] = key === '' || String(key).includes('\0') ? [] : (this.#getent(['--', String(key)]) ?? []);
    const entry = fields ? this.parse(fields) : local;
    // A missing name may be created at any moment, so only a nameless id is remembered as missing.
    if (entry || typeof key === 'number') this.#remote.set(key, { entry, until: Date.now() + REMOTE_LIFE_MS });
    return entry;
  }

  all(): T[] {
    this.#refresh();
    return this.#getent([])?.map(this.parse) ?? [...new Set(this.#local.values())];
  }

  #refresh(): void {
    const path = `/etc/${this.name}`;
    const stats = statSync(path, { throwIfNoEntry: false });
    const version = stats ? `${stats.ino} ${stats.size} ${stats.ctimeMs}` : '';
    if (version === this.#version) return;
    this.#version = version;
    this.#remote.clear();
    this.#local = new Map();
    for (const fields of records(stats ? readFileSync(path, 'utf8') : '')) {
      const entry = this.parse(fields);
      for (const key of [fields[0] ?? '', Number(fields[2])]) if (!this.#local.has(key)) this.#local.set(key, entry);
    }
  }

  /** Undefined where there is no `getent`. */
  #getent(args: string[]): string[][] | undefined {
    const { stdout, error, signal } = spawnSync('getent', [this.name, ...args], {
      encoding: 'utf8',
      timeout: GETENT_TIMEOUT_MS,
      maxBuffer: Infinity,
    });
    if (signal) throw new SaltError('lookup-failed', `the ${this.name} database did not answer`);
    return error ? undefined : records(stdout);
  }
}

function records(text: string): string[][] {
  const lines = text.split('\n').filter((line) => /^[^#+\-:][^:]*:[^:]*:\d+:/.test(line));
  return lines.map((line) => line.split(':'));
}

const users = new Database<User>('passwd', ([name = '', passwd = '', uid, gid, gecos = '', home = '', shell = '']) => ({
  name,
  passwd,
  uid: Number(uid),
  gid: Number(gid),
  gecos,
  home,
  shell,
}));

const groups = new Database<Group>('group', ([name = '', passwd = '', gid, members = '']) => ({
  name,
  passwd,
  gid: Number(gid),
  members: members.split(',').filter(Boolean),
}));

/** A user by name or uid. Digits that are nobody's name are taken for a uid. */
export function lookupUser(nameOrId: string | number): User | undefined {
  return users.find(nameOrId);
}

/** A group by name or gid. Digits that are no group's name are taken for a gid. */
export function lookupGroup(nameOrId: string | number): Group | undefined {
  return groups.find(nameOrId);
}

export function listUsers(): User[] {
  return users.all();
}

export function listGroups(): Group[] {
  return groups.all();
}
