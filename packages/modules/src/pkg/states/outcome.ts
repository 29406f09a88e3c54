import type { Outcome } from '@salt-ts/catalog/internal';
import { type Data, messageOf } from '@salt-ts/core/internal';
import type { Transaction } from '../packages.js';

/** The result of a state's transaction. `unmet` names the packages that are still not as asked. */
export function transactionOutcome(
  transaction: Transaction,
  unmet: readonly string[],
  done: string,
  changes: Data = transaction.changes,
): Outcome {
  if (transaction.error !== undefined) return { result: false, changes, comment: messageOf(transaction.error) };
  if (unmet.length === 0) return { result: true, changes, comment: done };
  return {
    result: false,
    changes,
    comment: `The package manager succeeded, but these are still not as asked: ${unmet.join(', ')}`,
  };
}
