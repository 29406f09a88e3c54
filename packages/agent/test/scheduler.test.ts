import { dict } from '@salt-ts/core/internal';
import { expect, test } from 'vitest';
import { Scheduler } from '../src/scheduler.js';

// A Monday, in local time.
const at = (hour: number, minute = 0, day = 7) => new Date(2030, 0, day, hour, minute);

/** Ticks each minute from 08:00 to 12:00, and gives the times of the runs and the refusals. */
async function morning(entry: object, before = (_scheduler: Scheduler) => {}, ends = true) {
  const seen: string[] = [];
  let now = at(8);
  const scheduler = new Scheduler({
    run: () => {
      seen.push(now.toTimeString().slice(0, 5));
      return ends ? Promise.resolve() : new Promise(() => {});
    },
    refuse: (_name, message) => seen.push(message),
  });
  const schedule = dict({ job: { function: 'test.ping', ...entry } });
  for (let minute = 0; minute <= 240; minute++) {
    scheduler.tick(schedule, (now = at(8, minute)));
    if (minute === 0) before(scheduler);
    await new Promise(setImmediate);
  }
  return seen;
}

const nineToTen = { start: '8:30am', end: '10:15' };

test.each([
  [{ hours: 1, minutes: 30 }, ['09:30', '11:00']],
  [{ hours: 3, run_on_start: true }, ['08:00', '11:00']],
  [{ when: ['Monday 9:15am', 'Tuesday 10:00', '11am', '7:00'] }, ['09:15', '11:00']],
  [{ cron: '20 */2 * * 1' }, ['08:20', '10:20']],
  [{ once: '2030-01-07T10:05:00' }, ['10:05']],
  [{ once: '07/01/2030 10h', once_fmt: '%d/%m/%Y %Hh' }, ['10:00']],
  [{ hours: 1, range: nineToTen }, ['09:00', '10:00']],
  [{ hours: 1, range: { ...nineToTen, invert: true } }, ['11:00', '12:00']],
  [{ hours: 1, skip_during_range: nineToTen, run_after_skip_range: true }, ['10:16', '11:00', '12:00']],
  [{ hours: 1, after: '9:30', until: '2030-01-07 11:30' }, ['10:00', '11:00']],
  [{ hours: 3, splay: { start: 120, end: 120 } }, ['11:02']],
  [{ hours: 1, enabled: false }, []],
])('%j runs at %j', async (entry, times) => {
  expect(await morning(entry)).toEqual(times);
});

test.each([
  [{ secnds: 5 }, 'did you mean "seconds"'],
  [{ when: 'teatime' }, '"teatime" is not a time'],
  [{ when: '2030-02-30 10:00' }, 'is not a time'],
  [{ once: '2030-13-01', once_fmt: '%Y-%m-%d' }, 'not a time in the calendar'],
  [{ when: 1020 }, 'put it in quotes'],
  [{ cron: '99 * * * *' }, 'not a cron expression'],
  [{ hours: 1, cron: '* * * * *' }, 'only one of'],
])('%j is refused once', async (entry, message) => {
  expect(await morning(entry)).toEqual([expect.stringContaining(message)]);
});

test('a run that has not ended holds back those beyond maxrunning', async () => {
  expect(await morning({ hours: 1, maxrunning: 2 }, undefined, false)).toEqual(['09:00', '10:00']);
});

test('one run can be moved', async () => {
  const moved = await morning({ hours: 2 }, (scheduler) =>
    scheduler.move('job', at(10).getTime(), at(10, 45).getTime()),
  );
  expect(moved).toEqual(['10:45', '12:00']);
});

test('a run is skipped by the time that is shown, which has its splay', async () => {
  const skip = (scheduler: Scheduler) => scheduler.move('job', at(9, 32).getTime(), undefined);
  expect(await morning({ minutes: 90, splay: { start: 120, end: 120 } }, skip)).toEqual(['11:02']);
});
