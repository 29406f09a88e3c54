import fs from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { Fleet } from './support/fleet.js';
import { eventually, masterless } from './support/sandbox.js';

const EXAMPLE = path.resolve(import.meta.dirname, '../examples/plugin');
const plugins = [`${EXAMPLE}/shop-plugin.ts`];

describe('the example', () => {
  let fleet: Fleet;
  beforeAll(async () => {
    const files = {
      'pillar/top.sls': "base: {'*': [town]}",
      'pillar/town.sls': '#!jinja|keyvalue\ntown = {{ "ulm" | title }}\n',
    };
    fleet = await Fleet.start({ files, master: { plugins }, minions: { web1: { plugins, loop_interval: 0.2 } } });
    fs.cpSync(`${EXAMPLE}/salt`, fleet.path('salt'), { recursive: true });
  });
  afterAll(() => fleet.stop());

  const apply = async (...args: string[]) =>
    Object.values<{ changes: object }>((await fleet.salt('web1', 'state.apply', ...args)).web1);

  test("a highstate syncs the tree's function, state and grain before it compiles", async () => {
    expect(await apply('test=True')).toMatchObject([{ result: null, changes: { hung: 'row4@Ulm' } }]);
    expect(fs.existsSync(fleet.path('web1/sign'))).toBe(false);
    expect(await apply()).toMatchObject([{ result: true }]);
    expect(fleet.read('web1/sign')).toBe('row4@Ulm\n');
    expect((await apply()).map(({ changes }) => changes)).toEqual([{}]);
    expect(await fleet.salt('-G', 'rack:row:4', 'shop.label', 'till', 'upper=True')).toEqual({ web1: 'TILL@ULM' });
  });

  test('a sync takes up an edit and a removal', async () => {
    fleet.write('salt/_modules/shop.ts', "export const label = { run: (): string => 'edited' };");
    expect((await fleet.salt('web1', 'saltutil.sync_all')).web1).toMatchObject({
      utils: [],
      modules: ['modules.shop'],
      states: [],
      grains: [],
    });
    expect(await fleet.salt('web1', 'shop.label')).toEqual({ web1: 'edited' });
    fs.rmSync(fleet.path('salt/_modules/shop.ts'));
    await fleet.salt('web1', 'saltutil.sync_modules');
    expect((await fleet.salt('web1', 'shop.label')).web1).toContain('no function');
  });

  test('its grain, outputter and runner work', async () => {
    expect((await fleet.tool('salt', '-G', 'till:till-of-web1', 'test.ping', '--out=count')).stdout).toBe(
      '1 answered\n',
    );
    expect((await fleet.tool('salt-run', 'shop.greet', 'hi')).stdout).toMatch(/^hi, \w+/);
  });

  test('its beacon fires', async () => {
    const listener = fleet.startTool('salt-run', 'state.event', 'salt/beacon/*', 'count=1');
    await fleet.salt('web1', 'beacons.add', 'doorbell', `[{path: ${fleet.path('out/bell')}}]`);
    const heard = () => {
      fleet.write('out/bell', '');
      expect(listener.seen.stdout).toContain('salt/beacon/web1/doorbell/rang');
    };
    await eventually(heard).finally(() => listener.child.kill());
  });
});

test('a package beside the config is found by its name', async () => {
  const minion = masterless(
    {
      'minion1/etc/node_modules/extra/package.json': '{"type": "module", "exports": {".": {"import": "./main.js"}}}',
      'minion1/etc/node_modules/extra/main.js': "export default { functions: { 'extra.one': { run: () => 1 } } };",
    },
    { plugins: ['extra'] },
  );
  expect(await minion.call('extra.one')).toBe(1);
});

test('a broken module names its line, and leaves the others working', async () => {
  const minion = masterless({
    'salt/_modules/bad.ts': '\r\nexport const x = 1 +* 2;\r\n',
    'salt/_modules/good.js': 'exports.one = { run: () => 1 };',
  });
  await minion.call('saltutil.sync_all');
  expect(await minion.saltCall('bad.x')).toMatchObject({ code: 1, stderr: expect.stringContaining('bad.ts:2:1') });
  expect(await minion.call('good.one')).toBe(1);
});

test.each([
  ['absent', 'there is no plug-in "absent"'],
  ['../typo.js', 'did you mean "functions"'],
])('the plug-in %s is refused', async (name, message) => {
  const minion = masterless({ 'minion1/typo.js': 'export default { function: {} };' }, { plugins: [name] });
  expect(await minion.saltCall('test.ping')).toMatchObject({ code: 1, stderr: expect.stringContaining(message) });
});
