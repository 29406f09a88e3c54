import { newJid, newJob } from '@salt-ts/catalog/internal';
import { type Dict, equals, formatError, numeric, str, toValue, truthy, type Value } from '@salt-ts/core/internal';
import {
  type BeaconEvent,
  flatSettings,
  makeWatcher,
  named,
  runningJobs,
  type Watcher,
} from '@salt-ts/modules/internal';
import type { Minion } from './minion.js';

interface Slot {
  readonly entry: Value;
  watcher?: Watcher | undefined;
  nextPoll: number;
  busy: boolean;
  lastFault?: string | undefined;
}

/** Polls the beacons of a `beacons` setting. It has no timer: the daemon calls `tick`. */
export class BeaconRunner {
  readonly #minion: Minion;
  readonly #send: (tag: string, data: BeaconEvent) => Promise<void>;
  readonly #slots = new Map<string, Slot>();

  constructor(minion: Minion, send: (tag: string, data: BeaconEvent) => Promise<void>) {
    this.#minion = minion;
    this.#send = send;
  }

  tick(beacons: Dict): void {
    const entries = new Map(truthy(beacons.get('enabled') ?? true) ? named(beacons) : []);
    for (const [name, slot] of this.#slots) {
      if (entries.has(name) && equals(slot.entry, entries.get(name) ?? null)) continue;
      this.#slots.delete(name);
      slot.watcher?.close?.();
    }
    for (const [name, entry] of entries) {
      const slot = this.#slots.get(name) ?? { entry, nextPoll: 0, busy: false };
      this.#slots.set(name, slot);
      if (slot.busy || slot.nextPoll > performance.now()) continue;
      slot.busy = true;
      void this.#poll(name, slot)
        .catch((error: unknown) => this.#report(name, slot, formatError(error)))
        .finally(() => (slot.busy = false));
    }
  }

  async #poll(name: string, slot: Slot): Promise<void> {
    const settings = flatSettings(slot.entry);
    if (!truthy(settings.get('enabled') ?? true)) return;
    // Ticks come a little early or late, and an early one must not cost a whole round.
    const wait = Number(numeric(settings.get('interval')) ?? 0) * 1000 - 100;
    slot.nextPoll = truthy(settings.get('run_once')) ? Infinity : performance.now() + wait;
    slot.watcher ??= await makeWatcher(this.#minion.config.opts, name, slot.entry);
    const context = await this.#minion.context(newJob(newJid()), 'beacons');
    // Removed meanwhile: a poll would open what nothing closes.
    if (this.#slots.get(name) !== slot) return;
    const events = await slot.watcher.poll(context);
    slot.lastFault = undefined;
    if (events.length > 0 && truthy(settings.get('disable_during_state_run')) && this.#isStateRunning()) return;
    for (const { tag = '', ...data } of events) await this.#send(this.#tag(name, str(toValue(tag))), data);
  }

  #isStateRunning(): boolean {
    return runningJobs(this.#minion.config.opts).some((job) => str(job.get('fun') ?? '').includes('state.'));
  }

  #tag(name: string, detail: string): string {
    return `salt/beacon/${this.#minion.config.text('id')}/${name}/${detail}`;
  }

  /** A fault that lasts is reported once. */
  async #report(name: string, slot: Slot, error: string): Promise<void> {
    if (slot.lastFault === error) return;
    slot.lastFault = error;
    this.#minion.log.error(`the beacon ${name} failed: ${error}`);
    await this.#send(this.#tag(name, ''), { error });
  }
}
