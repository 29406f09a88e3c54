import { randomBytes } from 'node:crypto';
import { closeSync, fchownSync, openSync, renameSync, rmSync, writeSync } from 'node:fs';
import { userKeyPath } from '@salt-ts/client/internal';
import { errorCode, SaltError } from '@salt-ts/core/internal';
import { isSameSecret } from './secrets.js';

const LOOKUP_SECONDS = 20;

/** Asks the system, so that directory services count, in a process, so that a slow one holds nobody up. */
async function ask(argv: readonly string[]): Promise<string | undefined> {
  const { runProgram } = await import('@salt-ts/modules/internal');
  const { code, stdout } = await runProgram(argv, { timeout: LOOKUP_SECONDS });
  return code === 0 ? stdout : undefined;
}

export async function unixName(uid: number): Promise<string | undefined> {
  return (await ask(['getent', 'passwd', String(uid)]))?.split(':')[0];
}

export async function unixGroups(name: string): Promise<string[]> {
  return (await ask(['id', '--groups', '--name', '--zero', '--', name]))?.split('\0').filter(Boolean) ?? [];
}

/** Node cannot read a peer's uid. So a user proves theirs with a key, in a file that only they can read. */
export class UnixKeys {
  readonly #sockDir: string;
  readonly #keys = new Map<number, { readonly name: string; readonly key: string }>();

  constructor(sockDir: string) {
    this.#sockDir = sockDir;
  }

  /** The key stays the same while the master runs, unless the uid passes to another user. */
  offer(uid: number, name: string): void {
    const known = this.#keys.get(uid);
    const key = known?.name === name ? known.key : randomBytes(32).toString('hex');
    const path = userKeyPath(this.#sockDir, uid);
    const draft = `${path}.new`;
    rmSync(draft, { force: true });
    const file = openSync(draft, 'wx', 0o400);
    try {
      writeSync(file, key);
      fchownSync(file, uid, -1);
      renameSync(draft, path);
    } catch (error) {
      rmSync(draft, { force: true });
      throw new SaltError('login-failed', `the master cannot give ${name} a key file: ${errorCode(error)}`, {
        help: 'for publisher_acl, the master must run as root or have CAP_CHOWN',
      });
    } finally {
      closeSync(file);
    }
    this.#keys.set(uid, { name, key });
  }

  /** The name of the user that this key was given to. */
  ownerOf(uid: number, key: string): string | undefined {
    const known = this.#keys.get(uid);
    return known && isSameSecret(key, known.key) ? known.name : undefined;
  }

  withdrawAll(): void {
    for (const uid of this.#keys.keys()) rmSync(userKeyPath(this.#sockDir, uid), { force: true });
    this.#keys.clear();
  }
}
