import type { MaybePromise } from '@salt-ts/core/internal';

// Templates run synchronously, and suspend only where something really gives a promise.

export function after<T, R>(value: MaybePromise<T>, next: (value: T) => MaybePromise<R>): MaybePromise<R> {
  return value instanceof Promise ? value.then(next) : next(value);
}

/** Like `map`, but each item waits for the one before it. */
export function mapInOrder<T, R>(items: readonly T[], each: (item: T) => MaybePromise<R>): MaybePromise<R[]> {
  const results: R[] = [];
  for (const item of items) {
    const result = each(item);
    if (result instanceof Promise) return finishInOrder(items, each, results, result);
    results.push(result);
  }
  return results;
}

async function finishInOrder<T, R>(
  items: readonly T[],
  each: (item: T) => MaybePromise<R>,
  results: R[],
  pending: Promise<R>,
): Promise<R[]> {
  results.push(await pending);
  for (const item of items.slice(results.length)) {
    const result = each(item);
    results.push(result instanceof Promise ? await result : result);
  }
  return results;
}

/** Runs `turn` until it gives false. */
export function repeatWhile(turn: () => MaybePromise<boolean>): MaybePromise<undefined> {
  for (;;) {
    const again = turn();
    if (again instanceof Promise) return finishRepeating(turn, again);
    if (!again) return undefined;
  }
}

async function finishRepeating(turn: () => MaybePromise<boolean>, pending: Promise<boolean>): Promise<undefined> {
  let again: MaybePromise<boolean> = pending;
  while (again instanceof Promise ? await again : again) again = turn();
  return undefined;
}
