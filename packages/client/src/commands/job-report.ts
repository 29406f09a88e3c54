import type { Config } from '@salt-ts/config/internal';
import { type Dict, isDict, str, type Value } from '@salt-ts/core/internal';
import { type Printable, printOutput, printOutputs } from '@salt-ts/output/internal';
import type { Outcome } from '../protocol.js';
import { complain, isForPeople, proseWriter } from './prose.js';

export const EXIT = { ok: 0, failed: 1, nothingReturned: 2 } as const;
export const RULE = '-'.repeat(43);

type Absence = Exclude<Outcome['status'], 'returned' | 'unmatched'> | 'unknown';

export function absenceText(why: Absence, jid = ''): string {
  const later = `\nIf it does return, this shows it: salt-run jobs.lookup_jid ${jid}`;
  const reasons: Record<Absence, string> = {
    offline: '[Not connected]',
    unknown: '[No accepted key]',
    silent: `[No response]${later}`,
    lost: `[Connection lost during the job]${later}`,
    died: '[Restarted during the job]',
  };
  return `Minion did not return. ${reasons[why]}`;
}

export function reportNoMatch(config: Config, target: string | string[]): number {
  proseWriter(config.opts)(`No minions matched the target "${String(target)}", so nothing was sent.`);
  return EXIT.nothingReturned;
}

export interface ReportStyle {
  /** Print every return at the end, as one document. */
  readonly isStatic: boolean;
  readonly showsAbsent: boolean;
  readonly verbose: boolean;
  /** Merge the returns, which are the same documentation from each minion. */
  readonly isDocumentation?: boolean;
}

/** Prints a job's outcomes as they come, and counts them. */
export class JobReport {
  readonly #config: Config;
  readonly #style: ReportStyle;
  readonly #held: Dict = new Map();
  readonly #absent: string[] = [];
  readonly #failed: string[] = [];
  readonly #unprinted: Printable[] = [];
  #printing = Promise.resolve();
  #returned = 0;
  #worstRetcode = 0;
  #out: string | undefined;

  constructor(config: Config, style: ReportStyle) {
    this.#config = config;
    this.#style = style;
  }

  get targeted(): number {
    return this.#returned + this.#absent.length;
  }

  /** Prints together the outcomes that come together. `see` is told of each first. */
  async addAll(outcomes: AsyncIterable<Outcome>, jid: string, see: (outcome: Outcome) => void): Promise<void> {
    try {
      for await (const outcome of outcomes) {
        see(outcome);
        const wasIdle = this.#unprinted.length === 0;
        this.#count(outcome, jid);
        if (wasIdle && this.#unprinted.length > 0) setImmediate(() => void this.#print().catch(() => {}));
      }
    } finally {
      await this.#print();
    }
  }

  /** `beside` is printed along with a return. */
  add(outcome: Outcome, jid: string, beside?: Dict): Promise<void> {
    this.#count(outcome, jid, beside);
    return this.#print();
  }

  addAbsent(id: string, why: Absence, jid: string): Promise<void> {
    this.#countAbsent(id, why, jid);
    return this.#print();
  }

  /** After a failure it prints no more, and rejects each time. */
  #print(): Promise<void> {
    return (this.#printing = this.#printing.then(() => printOutputs(this.#unprinted.splice(0), this.#config.opts)));
  }

  #count(outcome: Outcome, jid: string, beside?: Dict): void {
    const { id, status, retcode = 0, out } = outcome;
    if (status === 'unmatched') return;
    if (status !== 'returned') return this.#countAbsent(id, status, jid);
    this.#returned += 1;
    if (retcode !== 0) this.#failed.push(id);
    this.#worstRetcode = Math.max(this.#worstRetcode, retcode < 0 || retcode > 255 ? EXIT.failed : retcode);
    this.#out ??= out;
    if (this.#style.isStatic || this.#mergesDocs(outcome.return)) this.#held.set(id, outcome.return ?? null);
    else this.#unprinted.push([new Map(beside).set(id, outcome.return ?? null), out]);
  }

  #countAbsent(id: string, why: Absence, jid: string): void {
    if (!this.#style.showsAbsent) return;
    this.#absent.push(id);
    if (this.#style.isStatic) complain(`${id}: ${absenceText(why, jid)}`);
    else this.#unprinted.push([new Map([[id, absenceText(why, jid)]]), 'no_return']);
  }

  /** Prints what was held back, and the summary. */
  async finish(): Promise<void> {
    const held = [...this.#held].sort(([a], [b]) => (str(a) < str(b) ? -1 : 1));
    if (this.#style.isStatic) await printOutput(new Map(held), this.#out, this.#config.opts);
    else if (held.length > 0)
      printDocumentation(this.#config, new Map(held.flatMap(([, docs]) => [...(docs as Dict)])));
    if (this.#config.flag('cli_summary')) proseWriter(this.#config.opts)(this.#summary());
  }

  /** As in Salt: with `--static` any return is a success, and a batch gives the worst code of its minions. */
  exitCode({ inBatches = false } = {}): number {
    if (this.#returned === 0 && (this.#style.isStatic || this.#absent.length === 0)) {
      complain('ERROR: no minion returned');
      return EXIT.nothingReturned;
    }
    if (this.#failed.length + this.#absent.length === 0 || (this.#style.isStatic && !inBatches)) return EXIT.ok;
    complain(
      `ERROR: of ${this.targeted} minions, ${this.#failed.length} failed and ${this.#absent.length} did not return`,
    );
    return inBatches ? Math.max(EXIT.failed, this.#worstRetcode) : EXIT.failed;
  }

  #mergesDocs(value: Value | undefined): boolean {
    return this.#style.isDocumentation === true && isDict(value) && isForPeople(this.#config.opts);
  }

  #summary(): string {
    const named = (label: string, ids: string[]): string[] =>
      this.#style.verbose && ids.length > 0 ? [`${label}: ${ids.join(' ')}`] : [];
    return [
      `\n\n${RULE}\nSummary\n${RULE}`,
      `# of minions targeted: ${this.targeted}`,
      `# of minions returned: ${this.#returned}`,
      `# of minions that did not return: ${this.#absent.length}`,
      `# of minions with errors: ${this.#failed.length}`,
      ...named('Minions not responding', this.#absent),
      ...named('Minions with failures', this.#failed),
      RULE,
    ].join('\n');
  }
}

export function printDocumentation(config: Config, docs: Dict): void {
  const say = proseWriter(config.opts);
  for (const name of Array.from(docs.keys(), str).sort()) {
    say(`${name}:\n\n${str(docs.get(name) ?? '').replace(/^(?=.)/gm, '    ')}\n`);
  }
}
