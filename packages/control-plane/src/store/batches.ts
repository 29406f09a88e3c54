import { setImmediate as nextTurn } from 'node:timers/promises';

const MOST_ITEMS = 1000;
const MOST_BYTES = 4 * 2 ** 20;

interface Batching<Item> {
  /** Items with one key go in different batches, in order, since a statement can change a row only once. */
  readonly keyOf?: (item: Item) => string;
  readonly bytesOf?: (item: Item) => number;
}

interface Waiting<Item, Result> {
  readonly item: Item;
  readonly resolve: (result: Result) => void;
  readonly reject: (error: unknown) => void;
}

/** Lets calls share a round trip. One batch runs at a time, and `work` gives a result for each item, or none at all. */
export function inBatches<Item, Result = void>(
  work: (items: Item[]) => Promise<readonly Result[] | void>,
  { keyOf, bytesOf }: Batching<Item> = {},
): (item: Item) => Promise<Result> {
  let queue: Waiting<Item, Result>[] = [];
  let isRunning = false;

  function take(): Waiting<Item, Result>[] {
    const [batch, left]: [typeof queue, typeof queue] = [[], []];
    const keys = new Set<string>();
    let bytes = 0;
    for (const waiting of queue) {
      const isFull = batch.length >= MOST_ITEMS || bytes >= MOST_BYTES;
      if (isFull || (keyOf && keys.size === keys.add(keyOf(waiting.item)).size)) left.push(waiting);
      else {
        batch.push(waiting);
        bytes += bytesOf?.(waiting.item) ?? 0;
      }
    }
    queue = left;
    return batch;
  }

  async function run(): Promise<void> {
    isRunning = true;
    for (await nextTurn(); queue.length > 0; await nextTurn()) {
      const batch = take();
      try {
        const results = await work(batch.map(({ item }) => item));
        batch.forEach(({ resolve }, index) => resolve(results?.[index] as Result));
      } catch (error) {
        for (const { reject } of batch) reject(error);
      }
    }
    isRunning = false;
  }

  return (item) =>
    new Promise((resolve, reject) => {
      queue.push({ item, resolve, reject });
      if (!isRunning) void run();
    });
}
