import { dict, numeric, type Value } from '@salt-ts/core/internal';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { site } from '../../fileserver/test/site.js';
import { compileStates } from '../src/internal.js';
import { orderChunks } from '../src/order.js';

const orders = fc.array(
  fc.oneof(fc.integer({ min: -50, max: 20_000 }), fc.constantFrom<Value | undefined>('first', 'last', undefined)),
);
const chunksWith = (list: (Value | undefined)[]) =>
  list.map((order, index) => dict({ state: 't', fun: 'f', name: `n${index}`, order, written: order }));

test('first and numbers come before unnumbered states, then negative numbers, then last', () => {
  const band = (order: Value | undefined) =>
    order === undefined ? 1 : order === 'last' ? 3 : typeof order === 'number' && order < 0 ? 2 : 0;
  fc.assert(
    fc.property(orders, (list) => {
      const sorted = orderChunks(chunksWith(list));
      const bands = sorted.map((chunk) => band(chunk.get('written')));
      const ranks = sorted.map((chunk) => Number(numeric(chunk.get('order'))));
      expect(sorted).toHaveLength(list.length);
      expect(bands).toEqual(bands.toSorted((a, b) => a - b));
      expect(ranks).toEqual(ranks.toSorted((a, b) => a - b));
    }),
    { seed: 1 },
  );
});

test('the sequence does not depend on the order of declaration', () => {
  fc.assert(
    fc.property(orders, (list) => {
      const names = (chunks: ReturnType<typeof chunksWith>) => orderChunks(chunks).map((chunk) => chunk.get('name'));
      expect(names(chunksWith(list).reverse())).toEqual(names(chunksWith(list)));
    }),
    { seed: 2 },
  );
});

test('whatever includes what, each SLS comes once, and after all that it includes outside a cycle', async () => {
  const graphs = fc.array(fc.array(fc.nat(5), { maxLength: 3 }), { minLength: 6, maxLength: 6 });
  await fc.assert(
    fc.asyncProperty(graphs, async (includes) => {
      const files = includes.map((list, n) => [
        `s${n}.sls`,
        `include: [${list.map((one) => `s${one}`).join(', ')}]\ns${n}: t.f`,
      ]);
      const { low, diagnostics } = await compileStates(site(Object.fromEntries(files)).context, {
        source: { kind: 'sls', names: ['s0'] },
      });
      const sequence = low.map((chunk) => Number((chunk.get('name') as string).slice(1)));
      const reach = (start: number) => {
        const found = new Set([start]);
        for (const one of found) for (const next of includes[one] ?? []) found.add(next);
        return found;
      };
      expect(diagnostics).toEqual([]);
      expect(sequence.toSorted((a, b) => a - b)).toEqual([...reach(0)].sort((a, b) => a - b));
      for (const sls of sequence) {
        const outsideCycles = (includes[sls] ?? []).filter((other) => !reach(other).has(sls));
        for (const other of outsideCycles) expect(sequence.indexOf(other)).toBeLessThan(sequence.indexOf(sls));
      }
    }),
    { seed: 3, numRuns: 60 },
  );
});
