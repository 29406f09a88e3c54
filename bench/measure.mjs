import assert from 'node:assert/strict';

const ENOUGH = { runs: 11, seconds: 20 };
const TURN = { runs: 5, seconds: 5 };
const ROUNDS = { most: 5, seconds: 100 };

export const median = (numbers) => numbers.toSorted((a, b) => a - b)[Math.floor(numbers.length / 2)];

function repeat({ run, check }, enough) {
  const runs = [];
  while (runs.length < enough.runs && secondsOf(runs) < enough.seconds) {
    const { status, stdout, stderr, seconds, megabytes } = run();
    assert.equal(status, 0, (stderr + stdout).slice(0, 2000));
    check(stdout);
    runs.push({ seconds, megabytes });
  }
  return runs;
}

const secondsOf = (runs) => runs.reduce((sum, { seconds }) => sum + seconds, 0);

const mediansOf = (runs) => ({
  seconds: median(runs.map((one) => one.seconds)),
  megabytes: median(runs.map((one) => one.megabytes)),
});

/** The medians of up to eleven checked runs. Slow work is repeated less. */
export const measure = (run, check) => mediansOf(repeat({ run, check }, ENOUGH));

/** The same for several contenders, which take turns, so that a slow minute of the machine falls on them all. */
export function measureInTurns(works) {
  const runs = works.map(() => []);
  for (let round = 0; round < ROUNDS.most && secondsOf(runs.flat()) < ROUNDS.seconds; round++)
    works.forEach((work, index) => runs[index].push(...repeat(work, TURN)));
  return runs.map(mediansOf);
}

export function masterless(site) {
  site.configure('minion', 'minion', { id: 'minion' });
  const call = (...args) => site.run('salt-call', 'minion', ['--local', '--out=json', ...args]);
  call('test.ping');
  return call;
}
