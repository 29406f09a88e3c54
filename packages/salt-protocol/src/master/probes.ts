import { randomUUID } from 'node:crypto';
import { type Data, type Dict, isDict, type Value } from '@salt-ts/core/internal';
import type { Connection } from './connection.js';
import { type Match, type Publisher, saltTarget } from './publisher.js';

/** The key in `metadata` that marks the master's own questions. A minion echoes it, with its secret value. */
const PROBE = 'salt_ts_probe';

export interface ProbeAnswer {
  /** Who has proved to have read the probe. */
  readonly id: string;
  readonly value: Value;
}

/** The secret of the probe that a return or a running job belongs to. */
function secretOf(job: Value): Value | undefined {
  const metadata = isDict(job) ? job.get('metadata') : undefined;
  return isDict(metadata) ? metadata.get(PROBE) : undefined;
}

export function withoutProbes(running: Value): Value {
  return Array.isArray(running) ? running.filter((job) => secretOf(job) === undefined) : running;
}

/** Calls that the master makes for itself, down one connection. They reach neither the job cache nor the event bus. */
export class Probes {
  readonly #publisher: Publisher;
  readonly #newJid: () => string;
  readonly #awaited = new Map<Value, (answer: ProbeAnswer | undefined) => void>();

  constructor(publisher: Publisher, newJid: () => string) {
    this.#publisher = publisher;
    this.#newJid = newJid;
  }

  /** Undefined when no answer has come in time, as from a minion that `match` does not fit. */
  ask(
    connection: Connection,
    fun: string,
    arg: readonly Data[],
    waitMs: number,
    match?: Match,
  ): Promise<ProbeAnswer | undefined> {
    const secret = randomUUID();
    const call = { jid: this.#newJid(), fun, arg, ret: '', user: 'salt-master', metadata: { [PROBE]: secret } };
    return new Promise((resolve) => {
      const settle = (answer?: ProbeAnswer): void => {
        clearTimeout(timer);
        this.#awaited.delete(secret);
        resolve(answer);
      };
      const timer = setTimeout(settle, waitMs).unref();
      this.#awaited.set(secret, settle);
      void connection.publish(
        this.#publisher.seal({ ...call, ...(match ? saltTarget(match) : { tgt: '*', tgt_type: 'glob' }) }),
      );
    });
  }

  /** Whether this return belongs to a probe, be it one that was given up. */
  takeAnswer(id: string, load: Dict): boolean {
    const secret = secretOf(load);
    if (secret !== undefined) this.#awaited.get(secret)?.({ id, value: load.get('return') ?? null });
    return secret !== undefined;
  }
}
