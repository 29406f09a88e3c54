import { type Fault, Harm, SILENCE } from './faults.js';
import type { Random } from './random.js';
import { MINION_IDS, type Site } from './site.js';

const MOST_AT_ONCE = 3;
const MOST_TRIES = 20;
/** A run of at least this many faults has time for a link that stays silent. */
const LONG_RUN = 100;

/** Injects faults in an order that the seed gives, every kind in turn. */
export class Injector {
  readonly harm = new Harm();
  /** How many of each kind have struck. */
  readonly struck: Record<string, number> = {};
  readonly #site: Site;
  readonly #random: Random;
  readonly #planned: { name: string; fault: Fault; tries: number }[] = [];
  readonly #active = new Set<Promise<void>>();
  readonly #turns = new Map<string, Promise<unknown>>();
  #started = 0;
  #failure: unknown;

  constructor(site: Site, random: Random, kinds: Record<string, Fault>, count: number) {
    this.#site = site;
    this.#random = random;
    while (this.#planned.length < count)
      for (const [name, fault] of random.shuffled(Object.entries(kinds))) this.#planned.push({ name, fault, tries: 0 });
    this.#planned.length = count;
    if (count >= LONG_RUN) this.#planned.splice(count >> 1, 0, { name: 'link silent', fault: SILENCE, tries: 0 });
  }

  get left() {
    return this.#planned.length;
  }

  /** Starts the next fault, if too many are not under way. It does not wait for its end. */
  startNext() {
    if (this.#failure) throw this.#failure;
    const planned = this.#active.size < MOST_AT_ONCE ? this.#planned.shift() : undefined;
    if (!planned) return false;
    const { name, fault } = planned;
    const site = this.#site;
    const random = this.#random.branch(this.#started++);
    const id = random.pick(MINION_IDS);
    // Half fall on the master where the operator works.
    const master = random.branch('master').pick([site.masters[0], ...site.masters]);
    const scene = { site, master, minion: site.minions[id], relay: site.relays[id], random, harm: this.harm };
    const parts = fault.needs.map((part) =>
      part === 'database' ? part : `${part} of ${part.startsWith('master') ? master.name : id}`,
    );
    const active = Promise.all(parts.flatMap((part) => this.#turns.get(part) ?? []))
      .then(() => fault.strike(scene))
      .then((hasStruck) => {
        if (hasStruck !== false) this.struck[name] = (this.struck[name] ?? 0) + 1;
        else if (++planned.tries < MOST_TRIES) this.#planned.splice(1, 0, planned);
      })
      .catch((error) => void (this.#failure ??= error))
      .finally(() => this.#active.delete(active));
    this.#active.add(active);
    for (const part of parts) this.#turns.set(part, active);
    return true;
  }

  get isBusy() {
    if (this.#failure) throw this.#failure;
    return this.#active.size > 0;
  }
}
