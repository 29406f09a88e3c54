import { setTimeout as sleep } from 'node:timers/promises';
import type { Config } from '@salt-ts/config/internal';
import { type Logger, SaltError } from '@salt-ts/core/internal';
import { RATE_LIMITED } from '@salt-ts/transport/internal';

/** A refusal is held this long. A session has few requests open, so refusing cannot become a load of its own. */
const REFUSAL_MS = 100;

/** Lets each minion do something so many times a second, and save up for a burst. */
export class Allowance {
  readonly perSecond: number;
  readonly #burstMs: number;
  /** When each minion will have its whole burst again. Those who have it are forgotten. */
  readonly #fullAt = new Map<string, number>();
  #sweepAt = 0;

  constructor(perSecond: number, burstSeconds: number) {
    this.perSecond = perSecond;
    this.#burstMs = burstSeconds * 1000;
  }

  take(id: string, now = performance.now()): boolean {
    if (this.perSecond === 0) return true;
    if (now >= this.#sweepAt) this.#sweep(now);
    const fullAt = Math.max(now, this.#fullAt.get(id) ?? 0);
    if (fullAt - now >= this.#burstMs) return false;
    this.#fullAt.set(id, fullAt + 1000 / this.perSecond);
    return true;
  }

  #sweep(now: number): void {
    this.#sweepAt = now + this.#burstMs;
    for (const [id, fullAt] of this.#fullAt) if (fullAt <= now) this.#fullAt.delete(id);
  }
}

/** Holds each minion, over all its sessions, to `minion_request_rate` and `minion_event_rate`. */
export class Rates {
  readonly #log: Logger;
  readonly #requests: Allowance;
  readonly #events: Allowance;
  readonly #warnings = new Allowance(1 / 60, 1);

  constructor(config: Config, log: Logger) {
    const rate = (key: string): number => {
      if (config.number(key) < 0) throw config.invalid(key, 'must not be negative', 'use 0 for no limit');
      return config.number(key);
    };
    this.#log = log;
    this.#requests = new Allowance(rate('minion_request_rate'), 10);
    this.#events = new Allowance(rate('minion_event_rate'), 60);
  }

  /** Undefined when the request may go on. */
  refusal(id: string, request: string): Promise<never> | undefined {
    if (!this.#requests.take(id)) {
      const error = this.#explain(RATE_LIMITED, id, `${this.#requests.perSecond} requests`, 'minion_request_rate');
      return sleep(REFUSAL_MS).then(() => Promise.reject(error));
    }
    if (request !== 'event' || this.#events.take(id)) return undefined;
    // This one is final and not held: returns must not queue behind a flood of events.
    return Promise.reject(this.#explain('event-quota', id, `${this.#events.perSecond} events`, 'minion_event_rate'));
  }

  #explain(code: string, id: string, amount: string, setting: string): SaltError {
    const message = `${id} sends more than ${amount} a second, which is the master's ${setting}`;
    if (this.#warnings.take(`${code} ${id}`)) this.#log.warning(message);
    return new SaltError(code, message);
  }
}
