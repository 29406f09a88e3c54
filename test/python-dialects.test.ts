import { describe, expect, test } from 'vitest';
import { PYTHON } from './support/python.js';
import { masterless } from './support/sandbox.js';

const BASE = 'base:\n  test.nop: [{colour: red}]\n';

const minion = (files: Record<string, string>) =>
  masterless(
    { 'salt/top.sls': "base: {'*': [main]}", 'salt/base.sls': BASE, ...files },
    { python_executable: PYTHON, grains: { os_family: 'Debian', os: 'Ubuntu', role: 'web' } },
  );

/** The low data by ID, or else the errors as one text. */
async function compiled(main: string, files: Record<string, string> = {}) {
  const low = await minion({ 'salt/main.sls': main, ...files }).call('state.show_lowstate');
  if (typeof low[0] === 'string') return low.join('\n');
  return Object.fromEntries(low.map((chunk: Record<string, string>) => [chunk['__id__'], chunk]));
}

describe.skipIf(!PYTHON)('pyobjects', () => {
  test('gives states, requisites, includes and extends', async () => {
    const low = await compiled(`#!pyobjects
include("base")
Test.nop(extend("base"), colour=grains("role"))
with Pkg.installed("shop"):
    Service.running("till", require=Test("base"))
    with Service("till", "watch_in"):
        conf = File.managed("/etc/till", contents=salt.test.echo(pillar("town", "Ely")))
SshAuth.present("key", user="root", onchanges=conf)
`);
    expect(Object.keys(low)).toEqual(['base', 'shop', 'till', '/etc/till', 'key']);
    expect(low).toMatchObject({
      base: { colour: 'web' },
      till: { fun: 'running', require: [{ test: 'base' }, { pkg: 'shop' }], watch: [{ file: '/etc/till' }] },
      '/etc/till': { contents: 'Ely', require: [{ pkg: 'shop' }] },
      key: { state: 'ssh_auth', onchanges: [{ file: '/etc/till' }] },
    });
    expect(low.key.require).toBeUndefined();
  });

  test('a map follows the grains, their priority, and then the pillar', async () => {
    const main = `#!pyobjects
class Shop(Map):
    priority = ("os_family", "os")
    merge = "shop"
    class Ubuntu:
        __grain__ = "os"
        package = "narrow"
    class Debian:
        package, port, user = "wide", 1, "deb"
    class RedHat:
        user = "hat"
    class Front:
        __grain__, __match__ = "role", "web"
        public = True
Test.nop("a", found=[Shop.package, Shop.port, Shop.user, Shop.public])
`;
    const low = await compiled(main, { 'pillar/top.sls': "base: {'*': [shop]}", 'pillar/shop.sls': 'shop: {port: 2}' });
    expect(low.a.found).toEqual(['narrow', 2, 'deb', true]);
  });

  test('an import lends names, and not states', async () => {
    const main =
      '#!pyobjects\r\nfrom salt://lib/tools.py import sign as hang, SIZE\r\nimport salt://lib/tools.py\r\nhang("a", tools.SIZE + SIZE)\r\n';
    const tools = 'SIZE = 2\ninclude("base")\nTest.nop("own")\ndef sign(name, size): Test.nop(name, size=size)\n';
    const low = await compiled(main, { 'salt/lib/tools.py': tools });
    expect(Object.keys(low)).toEqual(['a']);
    expect(low.a).toMatchObject({ size: 4, __sls__: 'main' });
  });

  test.each([
    ['Cmd.run("a")\nCmd.wait("a")', /already has a cmd state[^]*main.sls:3/],
    ['Cmd.run("a", cwd=Folder)', /'Folder' is not defined/],
    ['from salt://none.py import a', /no file salt:\/\/none.py[^]*main.sls:2/],
    ['from salt://base.py import b', /does not define "b"/],
    ['from salt://base.py import a\na()', /ZeroDivisionError[^]*base.py:2[^]*main.sls:3/],
    ['import salt://main.sls', /imports itself/],
  ])('refuses %j', async (code, message) => {
    expect(await compiled(`#!pyobjects\n${code}\n`, { 'salt/base.py': 'def a():\n    1 / 0\n' })).toMatch(message);
  });
});

test.skipIf(!PYTHON)('Python reads the tree through salt.fileclient', async () => {
  const low = await compiled(`#!pyobjects
from salt.fileclient import get_file_client
with get_file_client(__opts__) as client:
    Test.nop("a", text=open(client.cache_file("salt://base.sls")).read(), files=client.file_list(prefix="ba"))
`);
  expect(low.a).toMatchObject({ text: BASE, files: ['base.sls'] });
});

describe.skipIf(!PYTHON)('pydsl', () => {
  test('gives states, requisites, includes and extends', async () => {
    const low = await compiled(`#!pydsl
include("base")
extend(state("base").test.nop(colour=__grains__["role"]))
conf = state("conf").file
conf.managed("/etc/till", mode=644).require(test="base")
conf.managed(user="root")
state("till").service("running", enable=True).watch(conf)
`);
    expect(low).toMatchObject({
      base: { colour: 'web' },
      conf: { name: '/etc/till', mode: 644, user: 'root', require: [{ test: 'base' }] },
      till: { fun: 'running', enable: true, watch: [{ file: 'conf' }] },
    });
  });

  test('with ordered=True, a failure stops what follows', async () => {
    const main =
      '#!pydsl\n__pydsl__.set(ordered=True)\nstate().test.nop()\nstate("b").test.fail_without_changes()\nstate("c").test.nop()\n';
    const results = await minion({ 'salt/main.sls': main }).call('state.apply');
    expect(Object.values<{ result: boolean }>(results).map(({ result }) => result)).toEqual([
      true,
      false,
      false,
      false,
    ]);
  });

  test.each([
    ['state("a").cmd.run()\nstate("a").cmd.wait()', /already has cmd.run[^]*main.sls:3/],
    ['state("a").cmd.call(print)', /no cmd.call/],
    ['state("a").cmd.run().require("b")', /require takes/],
    ['include("base").state("base")', /cannot read 'state'/],
  ])('refuses %j', async (code, message) => {
    expect(await compiled(`#!pydsl\n${code}\n`)).toMatch(message);
  });
});
