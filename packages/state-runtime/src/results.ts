import type { Edge, StateNode } from '@salt-ts/state-compiler/internal';
import type { Report } from './report.js';
import { judge, type Tally, tally, type Verdict } from './verdict.js';

/** The reports of a run so far, and what they mean for the states that depend on them. */
export class Results {
  readonly runs = new Map<StateNode, Report>();
  readonly probes = new Map<StateNode, Report>();
  /** Many states may require one large SLS. Its states are counted once. */
  readonly #tallies = new Map<readonly StateNode[], Tally>();

  judgeRun(edges: readonly Edge[]): Verdict {
    return judge(edges, ({ kind, targets }) => {
      if (kind === 'prereq') return tally(targets, (node) => this.probes.get(node));
      const counted = this.#tallies.get(targets) ?? tally(targets, (node) => this.runs.get(node));
      if (targets.length > 1) this.#tallies.set(targets, counted);
      return counted;
    });
  }

  /** A probe may come before some of its requisites. Their own probes stand in for them, or else they are left out. */
  judgeProbe(edges: readonly Edge[]): Verdict {
    const latest = (node: StateNode): Report | undefined => this.runs.get(node) ?? this.probes.get(node);
    const known = edges.map((edge) => ({ ...edge, targets: edge.targets.filter(latest) }));
    return judge(
      known.filter((edge) => edge.targets.length > 0),
      ({ targets }) => tally(targets, latest),
    );
  }
}
