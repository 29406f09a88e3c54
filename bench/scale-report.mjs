// The figures of a scale run as Markdown, and whether each bound holds.
import os from 'node:os';

const BOUNDS = { timesBare: 4, megabytes: 1024, drift: 1.1, bulkGrowth: 1.25 };
/** Linear growth, with a fifth more for the noise in a small fleet's times. */
const LINEAR_SLACK = 1.2;
const PLANNED_MINIONS = 50_000;

const whole = (number) => Math.round(number).toLocaleString('en-US');
const seconds = (number) => `${number < 100 ? number.toPrecision(number < 1 ? 2 : 3) : whole(number)} s`;
const megabytes = (number) => `${whole(number)} MB`;
const times = (number) => `${number.toFixed(1)}×`;

function table(rows) {
  const widths = rows[0].map((_, column) => Math.max(3, ...rows.map((row) => row[column].length)));
  const line = (cells) => `| ${cells.map((cell, column) => cell.padEnd(widths[column])).join(' | ')} |`;
  return [rows[0], widths.map((width) => '-'.repeat(width)), ...rows.slice(1)].map(line).join('\n');
}

/** Each with whether it grows with the fleet. */
const FLEET_ROWS = [
  ['First login of all, with new keys', 'joinSeconds', seconds, true],
  ["`salt '*' test.ping`, less its start", 'pingSeconds', seconds, true],
  ['Bare ZeroMQ round', 'bareSeconds', seconds, true],
  ['Ping over bare round', 'timesBare', times, false],
  ["The master's CPU time for a ping", 'pingCpu', seconds, true],
  ["The master's memory after the pings", 'megabytes', megabytes, true],
  ["The master's peak memory, with its workers", 'peakMegabytes', megabytes, true],
  ['All back after a restart', 'backSeconds', seconds, true],
  ["The master's CPU time for that, pillars included", 'restartCpu', seconds, true],
  ["The slowest operator's command meanwhile", 'slowestCommand', seconds, false],
  ["The swarm's memory", 'swarmMegabytes', megabytes, true],
];

function fleetPart([small, large]) {
  const growth = large.minions / small.minions;
  const planned = (key) =>
    large[key] +
    (Math.max(0, large[key] - small[key]) * (PLANNED_MINIONS - large.minions)) / (large.minions - small.minions);
  const rows = FLEET_ROWS.map(([label, key, show, grows]) => [
    label,
    show(small[key]),
    show(large[key]),
    ...(grows ? [times(large[key] / small[key]), show(planned(key))] : ['', '']),
  ]);
  const isLinear = (key) => large[key] <= small[key] * growth * LINEAR_SLACK;
  return {
    text: table([
      ['Minions', whole(small.minions), whole(large.minions), 'Growth', `${whole(PLANNED_MINIONS)}, projected`],
      ...rows,
    ]),
    checks: [
      [`A ping takes at most ${BOUNDS.timesBare} times the bare round`, large.timesBare <= BOUNDS.timesBare],
      ['The master stays under 1 GB', large.peakMegabytes < BOUNDS.megabytes],
      ['Time and memory grow no more than linearly', ['pingSeconds', 'backSeconds', 'peakMegabytes'].every(isLinear)],
    ],
  };
}

function soakPart(soak) {
  const heads = [1, 2, 3, 4, 5].map((fifth) => `to ${whole((soak.jobs * fifth) / 5)}`);
  // The first fifth includes warming up.
  const isFlat = (fifths) => fifths[4] <= fifths[1] * BOUNDS.drift;
  return {
    text: table([
      [`Jobs, in ${seconds(soak.seconds)}`, ...heads],
      ['Master', ...soak.master.map(megabytes)],
      ['Minion', ...soak.minion.map(megabytes)],
    ]),
    checks: [['Memory stays flat over the soak', isFlat(soak.master) && isFlat(soak.minion)]],
  };
}

function bulkPart({ files, largeReturn }) {
  const row = (what, one) => [
    `A ${what} of ${megabytes(one.megabytes)}`,
    seconds(one.seconds),
    megabytes(one.master),
    megabytes(one.minion),
  ];
  const isFlat = (who) => files[1][who] <= files[0][who] * BOUNDS.bulkGrowth;
  return {
    text: table([
      ['Transfer', 'Time', "Master's peak", "Minion's peak, with its job"],
      ...files.map((file) => row('file', file)),
      row('return', largeReturn),
    ]),
    checks: [['A file streams in flat memory', isFlat('master') && isFlat('minion')]],
  };
}

function clusterPart(cluster) {
  const { largeReturn } = cluster;
  return {
    text: table([
      [`${whole(cluster.minions)} minions on three masters`, 'Measured'],
      ['First login of all, with new keys', seconds(cluster.joinSeconds)],
      ["`salt '*' test.ping`, less its start", seconds(cluster.pingSeconds)],
      ["The three masters' CPU time for a ping", seconds(cluster.pingCpu)],
      ["PostgreSQL's CPU time for a ping", seconds(cluster.databaseCpu)],
      ["A killed master's minions are on the others", seconds(cluster.backSeconds)],
      ['The job that they were running has every return', seconds(cluster.jobSeconds)],
      ["A master's peak memory, with its workers", megabytes(cluster.peakMegabytes)],
      [`A return of ${megabytes(largeReturn.megabytes)}, from one master to another`, seconds(largeReturn.seconds)],
      ["A master's peak memory for that", megabytes(Math.max(largeReturn.near, largeReturn.far))],
    ]),
    checks: [['Each master stays under 1 GB', cluster.peakMegabytes < BOUNDS.megabytes]],
  };
}

export function report({ fleets, soak, bulk, cluster, transport, load }) {
  const parts = [
    fleets && fleetPart(fleets),
    soak && soakPart(soak),
    bulk && bulkPart(bulk),
    cluster && clusterPart(cluster),
  ].filter(Boolean);
  const checks = parts.flatMap((part) => part.checks);
  const machine = `${os.availableParallelism()} cores (${os.cpus()[0].model}), ${whole(os.totalmem() / 2 ** 30)} GB, Node ${process.versions.node}`;
  return {
    isMet: checks.every(([, holds]) => holds),
    text: [
      `${machine}, transport \`${transport}\`.\nThe load average before the run was ${load.toFixed(1)}.`,
      ...parts.map((part) => part.text),
      table([['Bound', 'Met'], ...checks.map(([bound, holds]) => [bound, holds ? 'yes' : '**no**'])]),
    ].join('\n\n'),
  };
}
