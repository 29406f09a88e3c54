import { afterAll, beforeAll, expect, test } from 'vitest';
import { Bed, BIN } from './bed/bed.js';
import { linkBeds } from './bed/network.js';
import { eventually } from '../support/sandbox.js';

const IDS = ['minion1', 'minion2'];
let master: Bed;
let minions: Bed[];

const salt = async (words: string) => JSON.parse(await master.sh(`salt '*' ${words} --static --out=json`));
const changedIds = (states: object) =>
  Object.values(states)
    .filter(({ changes }) => Object.keys(changes).length > 0)
    .map((state) => state.__id__);

beforeAll(async () => {
  [master, ...minions] = await Promise.all(['salt', ...IDS].map((hostname) => Bed.boot({ hostname })));
  // In this network the default master, `salt`, is the first bed, so no config is needed.
  await linkBeds(master, ...minions);
  await master.start('salt-master', [`${BIN}/salt-master`]);
  for (const minion of minions) await minion.start('salt-minion', [`${BIN}/salt-minion`]);
});

afterAll(() => Promise.all([master, ...minions].map((bed) => bed.stop())));

test('three hosts with no config become a fleet that installs packages', async () => {
  await master.write('/srv/salt/top.sls', "base:\n  '*': [tools]\n");
  await master.write('/srv/salt/tools.sls', 'tools:\n  pkg.installed:\n    - pkgs: [hello]\n');
  await eventually(async () => expect(JSON.parse(await master.sh('salt-key --out=json')).minions_pre).toEqual(IDS));
  await master.sh('salt-key -A -y');
  await eventually(async () =>
    expect(await salt('cmd.run hostname')).toEqual({ minion1: 'minion1', minion2: 'minion2' }),
  );

  expect(Object.values<object>(await salt('state.apply')).map(changedIds)).toEqual([['tools'], ['tools']]);
  for (const minion of minions) expect(await minion.sh('hello')).toBe('Hello, world!');
  expect(Object.values<object>(await salt('state.apply')).map(changedIds)).toEqual([[], []]);
});
