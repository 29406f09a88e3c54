import { join } from 'node:path';
import { afterAll, beforeAll } from 'vitest';
import { Bed, type BedOptions, BIN } from './bed.js';

export interface StateResult {
  readonly name: string;
  readonly result: boolean | null;
  readonly changes: Record<string, unknown>;
  readonly comment: string;
}

export interface MasterlessOptions extends BedOptions {
  /** More lines for /etc/salt/minion. */
  readonly config?: string;
}

/** A bed with a masterless minion, whose file root is /srv/salt. */
export class Masterless {
  bed!: Bed;

  async boot({ config = '', ...options }: MasterlessOptions): Promise<void> {
    this.bed = await Bed.boot(options);
    await this.configure(config);
  }

  configure(config: string): Promise<void> {
    return this.bed.write('/etc/salt/minion', `master: 127.0.0.1\nfile_client: local\n${config}\n`);
  }

  /** What a function returns. */
  async call(...words: string[]): Promise<unknown> {
    const { stdout, stderr } = await this.#saltCall(words);
    if (!stdout.startsWith('{')) throw new Error(`${words.join(' ')} gave no JSON:\n${stdout}${stderr}`);
    return JSON.parse(stdout).local;
  }

  /** All that a call prints, when it must fail. */
  async failure(...words: string[]): Promise<string> {
    const { code, stdout, stderr } = await this.#saltCall(words);
    if (code === 0) throw new Error(`${words.join(' ')} did not fail:\n${stdout}`);
    return stdout + stderr;
  }

  /** Applies the text of an SLS file, and gives each state's result by its ID. */
  async apply(sls: string, ...words: string[]): Promise<Record<string, StateResult>> {
    await this.bed.write('/srv/salt/under_test.sls', sls);
    const results = await this.call('state.apply', 'under_test', ...words);
    if (typeof results !== 'object' || Array.isArray(results))
      throw new Error(`it did not compile:\n${JSON.stringify(results)}`);
    return Object.fromEntries(Object.entries(results ?? {}).map(([key, result]) => [key.split('_|-')[1], result]));
  }

  /** Runs one state, such as `state('pkg.installed', { name: 'hello' })`. */
  async state(name: string, args: Record<string, unknown>, ...words: string[]): Promise<StateResult> {
    const list = Object.entries(args).map(([key, value]) => ({ [key]: value }));
    const { only } = await this.apply(`#!yaml\n${JSON.stringify({ only: { [name]: list } }, null, 1)}`, ...words);
    if (!only) throw new Error(`${name} gave no result`);
    return only;
  }

  #saltCall(words: readonly string[]) {
    return this.bed.run([join(process.env.SALT_TS_BED_BIN ?? BIN, 'salt-call'), '--out=json', ...words]);
  }
}

/** One masterless bed for the tests of a file or a `describe` block. */
export function useMasterless(options: MasterlessOptions = {}): Masterless {
  const minion = new Masterless();
  const binds = [...(options.binds ?? []), ...(process.env.SALT_TS_BED_BINDS?.split(':') ?? [])];
  beforeAll(() => minion.boot({ ...options, binds }));
  afterAll(() => minion.bed?.stop());
  return minion;
}
