// Each scenario gets a fresh site, checks the answers, and gives rows of [label, unit, figure, target].
// The target is how many times smaller than Salt 3007.8's our figure should be.
// `answer` is compared between the contenders. One that is `inTurns` gives its work instead, with how to `report` it.
import assert from 'node:assert/strict';
import { CONTENDERS } from './contenders.mjs';
import { formulas } from './formulas.mjs';
import { masterless, measure, median } from './measure.mjs';
import { writeTree } from './tree.mjs';

const MINIONS = Array.from({ length: 20 }, (_, index) => `minion${index}`);

function assertUnchanged(results, states) {
  const unchanged = Object.values(results).filter(({ result, changes }) => result && Object.keys(changes).length === 0);
  assert.equal(unchanged.length, states);
}

const count = (states) => states.toLocaleString('en');

const inTurns = (prepare) => Object.assign(prepare, { inTurns: true });

const ping = inTurns((site) => {
  const call = masterless(site);
  return {
    run: () => call('test.ping'),
    check: (out) => assert.equal(JSON.parse(out).local, true),
    report: ({ seconds }) => ({ rows: [['`salt-call --local test.ping`', 's', seconds, 8]] }),
  };
});

const compile = (states, target) =>
  inTurns((site) => {
    writeTree(site, states);
    const call = masterless(site);
    const label = `Compile ${count(states)} templated states`;
    let answer;
    return {
      run: () => call('state.show_lowstate'),
      check(out) {
        const low = JSON.parse(out.replaceAll(site.root, '')).local;
        assert.equal(low.length, states);
        answer = low.map(({ __id__, name, source, mode, context }) => ({ __id__, name, source, mode, context }));
      },
      report: ({ seconds, megabytes }) => ({
        answer,
        rows: [
          [label, 's', seconds, target],
          [`${label}: peak memory`, 'MB', megabytes],
        ],
      }),
    };
  });

/** salt-ts writes the files for every contender, which saves minutes. That Salt then changes nothing checks them. */
const apply = (states, target, shape) =>
  inTurns((site) => {
    writeTree(site, states, shape);
    const call = masterless(site);
    assert.equal(site.run(`${CONTENDERS.ours().bin}/salt-call`, 'minion', ['--local', 'state.apply']).status, 0);
    const files = shape?.hasRequisites ? 'files, half with a `require`' : 'templated files';
    return {
      run: () => call('state.apply'),
      check: (out) => assertUnchanged(JSON.parse(out).local, states),
      report: ({ seconds }) => ({ rows: [[`No-change apply, ${count(states)} ${files}`, 's', seconds, target]] }),
    };
  });

async function fleet(site) {
  writeTree(site, 100);
  await site.startFleet(MINIONS);
  const salt = (...args) => site.run('salt', 'master', ['*', '--out=json', '--out-indent=-1', ...args]);
  const eachReturn = (check) => (out) => {
    const returns = Object.assign(
      {},
      ...out
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line)),
    );
    for (const id of MINIONS) check(returns[id]);
  };
  const pings = measure(
    () => salt('test.ping'),
    eachReturn((value) => assert.equal(value, true)),
  );
  salt('state.apply', '-t', '300');
  const highstates = measure(
    () => salt('state.apply', '-t', '300'),
    eachReturn((results) => assertUnchanged(results, 100)),
  );
  return {
    rows: [
      ["`salt '*' test.ping`, 20 minions", 's', pings.seconds, 15],
      ['No-change highstate of 100 states on 20 minions', 's', highstates.seconds, 10],
      ["The master's memory after that (PSS)", 'MB', site.memoryOf('master'), 4],
      ["A minion's memory after that (PSS)", 'MB', median(MINIONS.map((id) => site.memoryOf(id))), 3],
    ],
  };
}

export const SCENARIOS = {
  ping,
  'compile-1000': compile(1000, 5),
  'compile-10000': compile(10_000, 8),
  'apply-1000': apply(1000, 15),
  'apply-10000': apply(10_000, 60),
  'apply-10000-require': apply(10_000, 60, { hasRequisites: true }),
  formulas,
  fleet,
};
