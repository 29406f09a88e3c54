import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Selection, Target } from '@salt-ts/client/internal';
import { compileMatcher, listRanges, type Matcher, type Subject } from '@salt-ts/targeting/internal';
import type { JobOrder } from '@salt-ts/transport/internal';
import type { Services } from '../services.js';

/** Minions whose data is in memory at one time. */
const PAGE = 500;

export interface Selected extends Selection {
  /** What each candidate must check for itself, when the id alone does not decide. */
  readonly match: JobOrder['match'];
}

export interface SelectOptions {
  /** Whom to choose from. All accepted minions by default. */
  readonly among?: readonly string[];
  /** Leave out the minions that there is no data on, instead of counting them as candidates. */
  readonly onlyKnown?: boolean;
  /** Whose turn in the worker pool a regular expression takes. */
  readonly owner?: string;
}

/** Chooses minions by id, and by the grains and pillar that they last had. */
export class Targets {
  readonly #services: Services;

  constructor(services: Services) {
    this.#services = services;
  }

  async select(target: Target, options: SelectOptions = {}): Promise<Selected> {
    const { among = this.#services.keys.list('accepted'), onlyKnown = false, owner = 'operators' } = options;
    const matcher = await this.#compile(target);
    const match = { ...matcher.standalone, delimiter: target.delimiter ?? ':' };
    const minions: string[] = [];
    for (let start = 0; start < among.length; start += PAGE) {
      if (start > 0) await nextTurn();
      const { subjects, unknown } = await this.#subjects(among.slice(start, start + PAGE), matcher);
      const matched = matcher.readsRegex
        ? await this.#services.workers.run(owner, 'match', { ...match, subjects })
        : subjects.filter(matcher.matches).map(({ id }) => id);
      minions.push(...matched, ...(onlyKnown ? [] : unknown.filter(matcher.mayMatch)));
    }
    const readsData = matcher.readsGrains || matcher.readsPillar;
    return { minions: minions.sort(), missing: missingFrom(target, minions), match: readsData ? match : undefined };
  }

  async #compile({ tgt, tgt_type: type, delimiter }: Target): Promise<Matcher> {
    const { config } = this.#services;
    const options = { type, delimiter, nodegroups: config.dict('nodegroups') };
    if (config.optionalText('range_server') === undefined) return compileMatcher(tgt, options);
    const hosts = new Map<string, string[]>();
    for (const range of listRanges(tgt, options)) {
      hosts.set(range, await (await import('./range.js')).askRangeServer(config, range));
    }
    return compileMatcher(tgt, { ...options, expandRange: (range) => hosts.get(range) ?? [] });
  }

  async #subjects(ids: readonly string[], matcher: Matcher): Promise<{ subjects: Subject[]; unknown: string[] }> {
    const needs = { grains: matcher.readsGrains, pillar: matcher.readsPillar };
    const subjects: Subject[] = [];
    const unknown: string[] = [];
    const none = new Map();
    // Asked all at once, so that PostgreSQL gets one query.
    const { store } = this.#services;
    const kept = needs.grains || needs.pillar ? await Promise.all(ids.map((id) => store.minionData(id, needs))) : [];
    for (const [index, id] of ids.entries()) {
      const data = kept[index];
      if ((needs.grains && !data?.grains) || (needs.pillar && !data?.pillar)) unknown.push(id);
      else subjects.push({ id, grains: data?.grains ?? none, pillar: data?.pillar ?? none });
    }
    return { subjects, unknown };
  }
}

function missingFrom({ tgt, tgt_type }: Target, found: readonly string[]): string[] {
  if (tgt_type !== 'list') return [];
  const named = new Set(typeof tgt === 'string' ? tgt.match(/[^\s,]+/g) : tgt);
  for (const id of found) named.delete(id);
  return [...named];
}
