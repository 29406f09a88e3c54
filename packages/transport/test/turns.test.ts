import { expect, onTestFinished, test, vi } from 'vitest';
import { soon } from '../../../test/support/soon.js';
import { Turns } from '../src/turns.js';

test('work past the time of one turn waits for later ones, in order', async () => {
  const [turns, done] = [new Turns(), [] as number[]];
  let now = 0;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => now);
  onTestFinished(() => clock.mockRestore());
  const slowly = (n: number) => [(now += 15), done.push(n)];
  for (const n of [1, 2, 3]) turns.take(() => slowly(n));
  expect(done).toEqual([1]);
  await soon(() => expect(done).toEqual([1, 2, 3]));
});
