import { setTimeout as sleep } from 'node:timers/promises';
import { type Dict, dict, formatError, isDict, knownSecrets, Secrets, type Value } from '@salt-ts/core/internal';
import type { Returners } from '@salt-ts/returners/internal';
import type { JobReturn, Order } from './jobs/order.js';
import type { Minion } from './minion.js';
import type { AskMaster } from './remote/backend.js';

/** How long a stopping minion waits for the master to hear what was lost. */
const ANNOUNCE_MS = 1000;

/** Copies a minion's results to the returners that a job or the `return` setting names. Their code loads on first use. */
export class Returning {
  readonly #minion: Minion;
  readonly #askMaster: AskMaster | undefined;
  readonly #announcing = new Set<Promise<unknown>>();
  #returners: Promise<Returners> | undefined;

  constructor(minion: Minion, askMaster: AskMaster | undefined) {
    this.#minion = minion;
    this.#askMaster = askMaster;
  }

  /** Does not wait, and does not throw. */
  copy(order: Omit<Order, 'tgt' | 'tgt_type' | 'user'>, result: JobReturn): void {
    const { config } = this.#minion;
    if (!order.ret && !config.opts.get('return')) return;
    const { jid, fun, arg, schedule, metadata, ret_config } = order;
    // As in Salt, what the minion does by itself has only the returners that its schedule names.
    const standing = order.origin
      ? []
      : [config.opts.get('return') ?? []].flat().filter((name) => typeof name === 'string');
    const names = [order.ret, ...standing].filter(Boolean);
    if (names.length === 0) return;
    const { success, retcode, out } = result;
    // A job's own process may have decrypted what this one has not.
    const mask = (value: Value): Value => knownSecrets.mask(new Secrets(result.secrets).mask(value));
    const outcome = { success, return: mask(result.return), retcode, out };
    // The arguments of `nacl` are secrets and keys.
    const fun_args = [fun].flat().some((name) => name.startsWith('nacl.')) ? [] : mask(arg);
    const record = dict({ ...outcome, jid, fun, fun_args, id: config.text('id'), schedule, metadata, ret_config });
    this.#returners ??= this.#load();
    void this.#returners.then((returners) => returners.send(names, 'results', [record], order));
  }

  async close(): Promise<void> {
    await (await this.#returners)?.close();
    await Promise.race([Promise.all(this.#announcing), sleep(ANNOUNCE_MS, undefined, { ref: false })]);
  }

  async #load(): Promise<Returners> {
    const minion = this.#minion;
    return new (await import('@salt-ts/returners/internal')).Returners({
      opts: minion.config.opts,
      log: minion.log,
      async moreSettings() {
        const pillar = minion.knownPillar ?? (await minion.pillar());
        return [await minion.grains(), pillar, pillar.get('master')].filter(isDict);
      },
      announce: (tag, data) => this.#announce(tag, data),
    });
  }

  #announce(tag: string, data: Dict): void {
    if (!this.#askMaster) return;
    const sent: Promise<unknown> = this.#askMaster('event', { tag, data })
      .catch((error: unknown) => this.#minion.log.warning(`the event ${tag} was not sent: ${formatError(error)}`))
      .finally(() => this.#announcing.delete(sent));
    this.#announcing.add(sent);
  }
}
