import type { Context } from '@salt-ts/catalog/internal';
import { type Diagnostic, diagnosticsOf, type Dict, once, str } from '@salt-ts/core/internal';
import { SlsTree } from '@salt-ts/fileserver/internal';
import { fieldOf, itemsOf, tagOf } from '../graph/index.js';
import { identityOf, isError, type OfflineMinion } from '../offline/minion.js';
import type { KnownNames } from '../offline/names.js';
import { doubted } from './notes.js';
import { requisiteFaults } from './requisites.js';
import { compileRun, type Entry, RememberingTree, type Run } from './run.js';
import { sourceFaults, type Subject } from './sources.js';
import { argumentFaults, sharedPaths } from './states.js';

/** Another pillar that the minion may well have. A fault that goes away with it is only a possible one. */
export interface Alternative {
  readonly minion: () => OfflineMinion;
  readonly appliesTo: (diagnostic: Diagnostic) => boolean;
  readonly why: string;
}

const BOOKKEEPING = /^(?:order|__sls_included_from__|require|watch|onchanges|onfail|listen|prereq|prerequired)$/;

/** Judges runs for one minion. */
export class Examiner {
  readonly tree: RememberingTree;
  readonly #known: KnownNames;
  /** The faults of each state that has been looked at, by its SLS and tag. */
  readonly #seen = new Map<string, { chunk: Dict; faults: Diagnostic[] }>();
  /** What became of each error when it was put to the test. */
  readonly #verdicts = new Map<string, Diagnostic | undefined>();

  constructor(
    readonly minion: OfflineMinion,
    known: KnownNames,
    private readonly copied: Set<string>,
    private readonly alternatives: readonly Alternative[],
  ) {
    this.tree = new RememberingTree(minion.project.files);
    this.#known = known;
  }

  compile(entries: readonly Entry[]): Promise<Run> {
    return compileRun(this.minion.context(), this.tree, entries);
  }

  /** Every fault of a run, less the errors that come from a stand-in or from a render that was kept. */
  async judge(entries: readonly Entry[], run: Run): Promise<Diagnostic[]> {
    const found = await this.#faults(this.minion.context(), run, true);
    const fresh = (minion: () => OfflineMinion): (() => Promise<Set<string>>) =>
      once(async () => {
        const context = minion().context();
        const again = await compileRun(context, new SlsTree(context.files), entries);
        return new Set((await this.#faults(context, again, false)).map(identityOf));
      });
    const confirmed = fresh(() => (this.minion.hostCalls.length > 0 ? this.minion.double() : this.minion));
    const others = this.alternatives.map((one) => ({ ...one, faults: fresh(one.minion) }));

    const verdict = async (error: Diagnostic, identity: string): Promise<Diagnostic | undefined> => {
      if (error.code === 'template-syntax') return error;
      const isPlain = run.sls.length === 1 && this.minion.hostCalls.length === 0;
      if (!isPlain && !(await confirmed()).has(identity)) return undefined;
      for (const { appliesTo, faults, why } of others) {
        if (appliesTo(error) && !(await faults()).has(identity)) return doubted(error, why);
      }
      return error;
    };
    const kept: Diagnostic[] = [];
    for (const one of found) {
      const identity = identityOf(one);
      if (isError(one) && !this.#verdicts.get(identity)) this.#verdicts.set(identity, await verdict(one, identity));
      const outcome = isError(one) ? this.#verdicts.get(identity) : one;
      if (outcome) kept.push(outcome);
    }
    return kept;
  }

  async #faults(context: Context, run: Run, remembers: boolean): Promise<Diagnostic[]> {
    const disabled = itemsOf(context.opts.get('disabled_requisites')).map(str);
    const found = [...run.diagnostics, ...requisiteFaults(run, disabled), ...sharedPaths(run)];
    const example = this.minion.project.pillarExample?.text ?? '';
    const accumulated = run.low.filter((chunk) => chunk.get('fun') === 'accumulated');
    for (const chunk of run.low) {
      if (!chunk.has('fun')) continue;
      const key = `${fieldOf(chunk, '__env__')}\0${fieldOf(chunk, '__sls__')}\0${tagOf(chunk)}`;
      const before = remembers ? this.#seen.get(key) : undefined;
      const subject = {
        context,
        chunk,
        accumulated,
        copied: this.copied,
        example,
        locate: run.locate.bind(run, chunk),
      };
      const faults = before && isSameState(before.chunk, chunk) ? before.faults : await this.#stateFaults(subject);
      if (remembers) this.#seen.set(key, { chunk, faults });
      found.push(...faults);
    }
    return found;
  }

  async #stateFaults(subject: Subject): Promise<Diagnostic[]> {
    const sources = await sourceFaults(subject).catch((error: unknown) => diagnosticsOf(error, subject.locate()));
    return [...(await argumentFaults(this.#known, subject)), ...sources];
  }
}

/** Chunks of one kept render share their values, unless an `extend` replaced one. */
function isSameState(a: Dict, b: Dict): boolean {
  return [...a.keys(), ...b.keys()].every((key) => a.get(key) === b.get(key) || BOOKKEEPING.test(str(key)));
}
