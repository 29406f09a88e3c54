import assert from 'node:assert/strict';

const ENOUGH = { runs: 11, seconds: 20 };

export const median = (numbers) => numbers.toSorted((a, b) => a - b)[Math.floor(numbers.length / 2)];

/** The medians of up to eleven checked runs. Slow work is repeated less. */
export function measure(run, check) {
  const runs = [];
  for (let spent = 0; runs.length < ENOUGH.runs && spent < ENOUGH.seconds; spent += runs.at(-1).seconds) {
    runs.push(run());
    const { status, stdout, stderr } = runs.at(-1);
    assert.equal(status, 0, (stderr + stdout).slice(0, 2000));
    check(stdout);
  }
  return { seconds: median(runs.map((one) => one.seconds)), megabytes: median(runs.map((one) => one.megabytes)) };
}

export function masterless(site) {
  site.configure('minion', 'minion', { id: 'minion' });
  const call = (...args) => site.run('salt-call', 'minion', ['--local', '--out=json', ...args]);
  call('test.ping');
  return call;
}
