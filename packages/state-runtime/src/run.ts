import { type Context, forgetFiles, type Progress } from '@salt-ts/catalog/internal';
import {
  type Dict,
  formatDiagnostic,
  formatError,
  type MaybePromise,
  truthy,
  type Value,
} from '@salt-ts/core/internal';
import {
  awaitedEdges,
  fieldOf,
  functionOf,
  schedule,
  type StateGraph,
  type StateNode,
  type Step,
  tagOf,
} from '@salt-ts/state-compiler/internal';
import { type Call, callState } from './call.js';
import { Ledger, type OpenEntry } from './ledger.js';
import { dueListeners } from './listen.js';
import { needsModulesReloaded } from './reloading.js';
import { hasChanges, type Report, unchanged } from './report.js';
import { Results } from './results.js';
import { describeRetries, retryPolicy, withRetries } from './retry.js';

export interface RunOptions {
  /** Report what would change, and change nothing. */
  readonly test?: boolean | undefined;
  /** Check each state's arguments, and call none. */
  readonly mock?: boolean | undefined;
  /** Run only these states and what they depend on. Listeners are not called. */
  readonly only?: readonly StateNode[] | undefined;
  /** Tells whether a state function, such as `pkg.installed`, is switched off on this host. */
  readonly isDisabled?: ((name: string) => boolean) | undefined;
  /** Asked before each state. The run waits for the answer, and ends if it is false. */
  readonly mayStart?: ((chunk: Dict) => MaybePromise<boolean>) | undefined;
  /** Gives the pillar for the states after one that has `reload_pillar`. */
  readonly reloadPillar?: (() => Promise<Dict>) | undefined;
  readonly onProgress?: ((progress: Progress) => void) | undefined;
}

/** Runs a graph of states, and gives each one's return by its tag. */
export function runStates(context: Context, graph: StateGraph, options: RunOptions = {}): Promise<Dict> {
  return new Run(context, graph, options).all();
}

const SKIPPED = {
  prereq: () => unchanged(true, 'Not run: no prereq target would change'),
  onfail: () => unchanged(true, 'Not run: its onfail targets did not fail', { __state_ran__: false }),
  onchanges: () => unchanged(true, 'Not run: no onchanges target changed', { __state_ran__: false }),
};

class Run {
  #context: Context;
  readonly #graph: StateGraph;
  readonly #options: RunOptions;
  readonly #lowstate: readonly Dict[];
  readonly #ledger: Ledger;
  readonly #results = new Results();
  readonly #inBackground = new Map<StateNode, Promise<void>>();
  #failedHard = false;

  constructor(context: Context, graph: StateGraph, options: RunOptions) {
    this.#context = context;
    this.#graph = graph;
    this.#options = options;
    this.#lowstate = graph.nodes.map((node) => node.chunk);
    this.#ledger = new Ledger(context, graph.nodes.length, options.onProgress);
  }

  async all(): Promise<Dict> {
    const { only, mayStart } = this.#options;
    for (const step of schedule(this.#graph, only)) {
      if (this.#inBackground.size > 0) await this.#awaitTargets(step);
      if (this.#failedHard) break;
      if (step.action === 'probe') await this.#probe(step);
      else if (mayStart && !(await mayStart(step.node.chunk))) break;
      else await this.#run(step);
    }
    await Promise.all(this.#inBackground.values());
    if (!only) await this.#callListeners();
    await this.#ledger.flush();
    return this.#ledger.returns;
  }

  /** A umask belongs to the whole process, so a state that sets one waits for every parallel state. */
  async #awaitTargets({ node, action }: Step): Promise<void> {
    const targets =
      node.chunk.has('umask') && node.chunk.get('state') !== 'cmd'
        ? [...this.#inBackground.keys()]
        : awaitedEdges(this.#graph, node, action).flatMap((edge) => edge.targets);
    for (const target of targets) await this.#inBackground.get(target);
  }

  /** The report of a state that is not to be called, or else the watched states that changed. */
  #decide({ node, action, cycle }: Step): Report | { readonly triggers: readonly StateNode[] } {
    if (this.#options.isDisabled?.(functionOf(node.chunk))) {
      const name = functionOf(node.chunk);
      return unchanged(
        false,
        `${name} is disabled on this host. state.list_disabled shows the entry, and state.enable removes it.`,
      );
    }
    const faults = cycle ? [cycle] : this.#graph.unresolved.get(node);
    if (faults) return unchanged(false, faults.map(formatDiagnostic).join('\n'));
    const edges = awaitedEdges(this.#graph, node, action);
    const verdict = action === 'run' ? this.#results.judgeRun(edges) : this.#results.judgeProbe(edges);
    if (verdict.action === 'run') return verdict;
    if (verdict.action === 'skip') return SKIPPED[verdict.because]();
    const names = new Set(
      verdict.failed.map(({ chunk }) => `${fieldOf(chunk, '__sls__')}.${fieldOf(chunk, '__id__')}`),
    );
    return unchanged(false, `One or more requisite failed: ${[...names].join(', ')}`);
  }

  /**
   * As in Salt, a probe that pulled in its requisites counts a fired `watch` as a change, and overlooks
   * an `onchanges`, `onfail` or `prereq` that will skip its state. Any other probe does the opposite.
   */
  async #probe(step: Step): Promise<void> {
    const { node, pulled } = step;
    const decision = this.#decide(step);
    const decided = 'result' in decision && (decision.result === false || !pulled);
    const report = decided ? decision : await callState(this.#callOf(node, 'dry'));
    const triggers = pulled && 'triggers' in decision && report.result !== false ? decision.triggers : [];
    this.#results.probes.set(node, (await this.#reacts(node, triggers, report)) ? { ...report, result: null } : report);
  }

  async #run(step: Step): Promise<void> {
    const { node } = step;
    const { chunk } = node;
    const entry = this.#ledger.open(node.tag, chunk);
    const decision = this.#decide(step);
    if ('result' in decision) return this.#finish(node, entry, decision);
    const parallel = truthy(chunk.get('parallel')) && (!chunk.has('umask') || chunk.get('state') === 'cmd');
    if (!parallel) return this.#finish(node, entry, await this.#execute(node, entry, decision.triggers));
    const running = this.#execute(node, undefined, decision.triggers).then((report) => {
      this.#inBackground.delete(node);
      this.#finish(
        node,
        entry,
        report.rejected || report.extra?.['skip_watch']
          ? report
          : { ...report, extra: { ...report.extra, __parallel__: true } },
      );
    });
    this.#inBackground.set(node, running);
  }

  async #execute(node: StateNode, entry: OpenEntry | undefined, triggers: readonly StateNode[]): Promise<Report> {
    let report = await this.#attempt(node, entry);
    if (triggers.length > 0 && (await this.#reacts(node, triggers, report))) {
      if (entry) this.#ledger.renumber(entry);
      report = await this.#attempt(node, entry, triggers);
    }
    if (needsModulesReloaded(node.chunk, report)) await this.#context.minion?.reloadModules(true);
    return node.chunk.has('reload_grains') || node.chunk.has('reload_pillar')
      ? this.#reload(node.chunk, report)
      : report;
  }

  /** A state reacts to what it watches only if it made no change itself, and no guard held it back. */
  async #reacts(node: StateNode, triggers: readonly StateNode[], own: Report): Promise<boolean> {
    if (triggers.length === 0 || own.rejected || hasChanges(own) || own.extra?.['skip_watch']) return false;
    return (await this.#context.states.find(functionOf(node.chunk)))?.onWatch !== undefined;
  }

  #attempt(node: StateNode, entry: OpenEntry | undefined, triggers?: readonly StateNode[]): Promise<Report> {
    const call = this.#callOf(node, this.#options.test ? 'dry' : 'real', triggers);
    const retry = node.chunk.get('retry');
    return retry === undefined || call.mode === 'mock' ? callState(call) : this.#retry(call, retry, entry);
  }

  async #retry(call: Call, retry: Value, entry: OpenEntry | undefined): Promise<Report> {
    const policy = retryPolicy(retry, this.#context.log);
    if (call.mode === 'dry') {
      const report = await callState(call);
      return { ...report, comment: `${report.comment}\n${describeRetries(policy)}` };
    }
    let attempts = 0;
    return withRetries(policy, () => {
      if (attempts++ === 0) return callState(call);
      if (entry) this.#ledger.renumber(entry);
      // The state may be waiting for its source to appear.
      forgetFiles(call.context);
      return callState(call);
    });
  }

  #callOf({ chunk }: StateNode, mode: 'real' | 'dry', triggers?: readonly StateNode[]): Call {
    const asIfTest = mode === 'dry' && !truthy(this.#context.opts.get('test'));
    return {
      context: asIfTest ? { ...this.#context, opts: new Map(this.#context.opts).set('test', true) } : this.#context,
      chunk,
      lowstate: this.#lowstate,
      running: this.#ledger.returns,
      mode: this.#options.mock ? 'mock' : mode,
      triggers: triggers?.map((trigger) => trigger.chunk),
      locate: (argument) => this.#graph.locate(chunk, argument),
    };
  }

  async #reload(chunk: Dict, report: Report): Promise<Report> {
    try {
      if (truthy(chunk.get('reload_grains'))) await this.#context.minion?.refreshGrains();
      const pillar = truthy(chunk.get('reload_pillar')) ? await this.#options.reloadPillar?.() : undefined;
      if (pillar) this.#context = { ...this.#context, pillar: () => Promise.resolve(pillar) };
      return report;
    } catch (error) {
      return { ...report, result: false, comment: `${report.comment}\nThe reload failed: ${formatError(error)}` };
    }
  }

  #finish(node: StateNode, entry: OpenEntry, report: Report): void {
    this.#results.runs.set(node, report);
    this.#ledger.close(entry, report);
    if (report.result === false && this.#failsHard(node.chunk)) this.#failedHard = true;
  }

  #failsHard(chunk: Dict): boolean {
    return (
      !this.#options.test && truthy(chunk.has('failhard') ? chunk.get('failhard') : this.#context.opts.get('failhard'))
    );
  }

  /** Listeners are called even after a hard failure, since the changes that they follow were made. */
  async #callListeners(): Promise<void> {
    const { listeners, faults } = dueListeners(this.#graph, (node) => {
      const report = this.#results.runs.get(node);
      return report !== undefined && hasChanges(report);
    });
    for (const { node, shownAs } of listeners) {
      const entry = this.#ledger.open(tagOf(shownAs), shownAs);
      const report = await this.#attempt(node, entry, []);
      this.#ledger.close(entry, report);
      if (report.result === false && this.#failsHard(node.chunk)) break;
    }
    for (const { shownAs, report } of faults) this.#ledger.close(this.#ledger.open(tagOf(shownAs), shownAs), report);
  }
}
