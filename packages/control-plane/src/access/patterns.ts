import { matchGlob } from '@salt-ts/core/internal';
import type { WorkerPool } from '../worker-pool.js';

/** Plain characters, `.` and `.*`, perhaps anchored: nearly every pattern in an access rule. */
const SIMPLE = /^\^?((?:[\w @%:/=,-]|\\\.|\.\*?)*)(\$?)$/;
const GLOB_OF: Readonly<Record<string, string>> = { '\\.': '.', '.*': '*', '.': '?' };

/** The operator's regular expressions, on texts that a caller chooses. One that could blow up runs in a worker. */
export class Patterns {
  readonly #workers: WorkerPool;
  readonly #owner: string;

  /** `owner` is whose turn in the pool a slow match takes. */
  constructor(workers: WorkerPool, owner: string) {
    this.#workers = workers;
    this.#owner = owner;
  }

  /** Python's `re.match`, as in Salt: the pattern need only fit the start. */
  async starts(pattern: string, text: string): Promise<boolean> {
    const [, simple, anchor] = SIMPLE.exec(pattern) ?? [];
    // A glob's wildcards take a newline, and a dot does not.
    if (simple !== undefined && !text.includes('\n'))
      return matchGlob(simple.replace(/\\\.|\.\*?/g, (part) => GLOB_OF[part] ?? part) + (anchor ? '' : '*'), text);
    const subjects = [{ id: text, grains: new Map(), pillar: new Map() }];
    const task = { expression: pattern, type: 'pcre', delimiter: ':', subjects };
    return (await this.#workers.run(this.#owner, 'match', task)).length > 0;
  }

  /** A user's or function's whole name, by glob or regular expression. `john.doe` names one user, not `john_doe` too. */
  async names(pattern: string, name: string): Promise<boolean> {
    if (matchGlob(pattern, name)) return true;
    if (!/\.\*|[\\^$+?(|{[]/.test(pattern)) return false;
    return this.starts(SIMPLE.test(pattern) ? pattern.replace(/\$?$/, '$$') : `(?:${pattern})$`, name);
  }
}

export async function someAsync<T>(items: Iterable<T>, test: (item: T) => Promise<boolean>): Promise<boolean> {
  for (const item of items) if (await test(item)) return true;
  return false;
}
