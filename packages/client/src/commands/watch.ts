import { LiveView, type Standing } from '@salt-ts/output/internal';
import type { Outcome } from '../protocol.js';
import { FailureSummary } from './failure-summary.js';

/** What a person at a terminal sees of a fleet's job beyond its returns. In a pipe it does nothing. */
export class Watch {
  readonly #view = LiveView.open();
  readonly #summary = new FailureSummary();
  readonly #ended = new Set<string>();
  #ranStates = false;
  #hadFailure = false;

  readonly onProgress =
    this.#view &&
    ((id: string, standing: Standing): void => {
      if (!this.#ended.has(id)) this.#view?.update(id, standing);
    });

  expect(minions: number): void {
    this.#view?.expect(minions);
  }

  see(outcome: Outcome): Outcome {
    if (!this.#view) return outcome;
    this.#view.finish(outcome.id);
    this.#ended.add(outcome.id);
    this.#summary.add(outcome);
    this.#ranStates ||= outcome.out === 'highstate';
    this.#hadFailure ||= outcome.status !== 'unmatched' && outcome.retcode !== 0;
    return outcome;
  }

  close(): void {
    this.#view?.close();
    if (this.#ranStates || this.#hadFailure) process.stderr.write(this.#summary.text());
  }
}
