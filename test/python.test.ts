import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { createServer } from 'node:http';
import path from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { positionalOrder } from '../packages/modules/src/plugins/positional-order.js';
import { builtInSpecs } from '../packages/catalog/src/internal.js';
import { Fleet } from './support/fleet.js';
import { PYTHON } from './support/python.js';
import { SALT_VENV } from './support/real-salt.js';
import { eventually, masterless, run } from './support/sandbox.js';
import { serve } from './support/serve.js';

/** A minion that has synced these files. `starts` counts the Python processes since then. */
async function synced(files: Record<string, string>, settings = {}) {
  const python = `#!/bin/sh\necho >>@ROOT@/starts\nexec ${PYTHON} "$@"\n`;
  const box = masterless({ ...files, python }, { python_executable: '@ROOT@/python', ...settings });
  fs.chmodSync(box.path('python'), 0o755);
  await box.call('saltutil.sync_all', 'refresh=False');
  const apply = async (...args: string[]) =>
    Object.fromEntries(
      Object.entries<Record<string, unknown>>(await box.call('state.apply', ...args)).map(([tag, one]) => [
        tag.split('_|-')[1],
        one,
      ]),
    );
  return Object.assign(box, {
    apply,
    starts: () => (fs.existsSync(box.path('starts')) ? box.read('starts').length : 0),
  });
}

const RETURN = 'def _ret(name, **more): return dict(dict(name=name, result=True, changes={}, comment=""), **more)\n';

describe.skipIf(!PYTHON)('functions', () => {
  const TOOLS = `
import logging, os, threading
from os.path import join
import salt.utils, salt.modules.cmdmod, _neighbour, shared
from salt.exceptions import CommandExecutionError

__func_alias__ = {"list_": "list"}
MISSING = object()
class Own(Exception): pass

def __virtual__():
    __context__["town"] = __pillar__["town"]
    return "shop"

def list_(a, b=MISSING, *rest, c=3, **kwargs):
    """Lists them."""
    return [a, b is MISSING, rest, c, salt.utils.args.clean_kwargs(**kwargs), "__pub_jid" in kwargs]

def throw(): raise Own()

def caught(work):
    try:
        work()
    except Exception as error:
        return type(error).__name__

def all():
    print("noise")
    logging.getLogger(__name__).warning("from %s", "Python")
    os.environ["FROM_PYTHON"] = "a"
    __salt__["environ.setval"]("FROM_SALT", "b")
    seen = []
    threads = [threading.Thread(target=lambda n=n: seen.append(__salt__["test.echo"](str(n)))) for n in range(3)]
    [one.start() for one in threads], [one.join() for one in threads]
    return {
        "dunders": [__context__["town"], __grains__["rack"], __opts__["id"], __salt__.grains.get("id")],
        "imports": [_neighbour.X, shared.twice(2), __utils__["shared.twice"](3), salt.modules.cmdmod.run("echo x")],
        "has": ["cmd.run" in __salt__, "no.such" in __salt__, "shop.join" in __salt__],
        "errors": [caught(__salt__["shop.throw"]), caught(lambda: __salt__["no.such"]), caught(__salt__["test.echo"]),
                   caught(lambda: __salt__["file.read"]("/nonexistent"))],
        "environment": [__salt__["cmd.run"]("printenv FROM_PYTHON"), os.environ["FROM_SALT"]],
        "nested": __salt__["slsutil.renderer"](string="a: {{ salt.shop.list(1)[0] }}"),
        "threads": sorted(seen),
    }

def status():
    __context__["retcode"] = 7
`;
  const files = {
    'pillar/top.sls': "base: {'*': [town]}",
    'pillar/town.sls': '#!py\ndef run():\n    return {"town": "Ulm " + __grains__["rack"]}\n',
    'salt/_modules/tools.py': TOOLS,
    'salt/_modules/_neighbour.py': 'X = 1',
    'salt/_utils/shared.py': 'def twice(n): return 2 * n',
    'salt/_grains/rack/__init__.py': '\uFEFFdef rack(grains):\r\n    return {"rack": grains["kernel"] + "-ü"}\r\n',
  };

  test('they reach the dunders, each other and ours, in one process', async () => {
    const box = await synced(files);
    const { stdout, stderr } = await box.saltCall('--out=json', 'shop.all');
    expect(JSON.parse(stdout).local).toEqual({
      dunders: ['Ulm Linux-ü', 'Linux-ü', 'minion1', 'minion1'],
      imports: [1, 4, 6, 'x'],
      has: [true, false, false],
      errors: ['Own', 'KeyError', 'SaltInvocationError', 'CommandExecutionError'],
      environment: ['a', 'b'],
      nested: { a: 1 },
      threads: ['0', '1', '2'],
    });
    expect(stderr).toMatch(/noise[^]*from Python|from Python[^]*noise/);
    expect(box.starts()).toBe(1);
  });

  test('salt.utils.http.query keeps to the opts that it is given', async () => {
    const port = await serve(createServer((_request, response) => response.end('ten bytes.')));
    const box = await synced({
      'salt/_modules/web.py': `import salt.utils.http
def get(url): return [salt.utils.http.query(url, opts=one).get("body") for one in (__opts__, {"http_max_body": 5})]`,
    });
    const url = `http://127.0.0.1:${port}`;
    expect(await box.call('web.get', url)).toEqual(['ten bytes.', null]);
  });

  test('a file that Python rewrites is read again, by its own next call and by the next SLS', async () => {
    const rewrite = (word: string) => `    with open("@ROOT@/salt/data", "w") as data: data.write("${word}")\n`;
    const included = '__salt__["slsutil.renderer"](string="{% include \'data\' %}")';
    const state = (id: string) => `{% import_text 'data' as data %}${id}: {test.nop: [{name: '${id} {{ data }}'}]}`;
    const box = await synced({
      'salt/data': 'old',
      'salt/a.sls': state('a'),
      'salt/b.sls': `#!py\ndef run():\n${rewrite('new')}    return {}\n`,
      'salt/c.sls': state('c'),
      'salt/_modules/edit.py': `def twice():\n    first = ${included}\n${rewrite('newer')}    return [first, ${included}]\n`,
    });
    expect(await box.apply('a,b,c')).toMatchObject({ a: { name: 'a old' }, c: { name: 'c new' } });
    expect(await box.call('edit.twice')).toEqual(['new', 'newer']);
  });

  test('arguments bind as in Python', async () => {
    const box = await synced(files);
    expect(await box.call('shop.list', '1', 'd=4')).toEqual([1, true, [], 3, { d: 4 }, true]);
    expect(await box.call('shop.list', '1', '2', '3', 'c=5')).toEqual([1, false, [3], 5, {}, true]);
    expect((await box.saltCall('--retcode-passthrough', 'shop.status')).code).toBe(7);
  });

  test('Python does not start for a run that uses none', async () => {
    const box = await synced({ 'salt/_modules/tools.py': TOOLS, 'salt/a.sls': 'a: test.nop' });
    expect(await box.apply('a')).toMatchObject({ a: { result: true } });
    expect(box.starts()).toBe(0);
  });

  test('a fault names its file and line, and leaves the rest working', async () => {
    const box = await synced({
      'salt/_modules/deep.py': 'def inner():\n    return {}["x"]\ndef outer():\n    inner()\n',
      'salt/_modules/syntax.py': 'def f():\n    pass\ndef g(:\n',
      'salt/_modules/third.py': 'import os\nimport no_such_library\n',
      'salt/_modules/ours.py': 'import salt.utils.no_such\n',
      'salt/_modules/refused.py': 'def __virtual__(): return False, "not today"\n',
      'salt/_modules/ends.py': 'import os\ndef now(): os._exit(3)\n',
      'salt/_grains/some.py': 'def bad(): 1 / 0\ndef good(): return {"good": 1}\n',
      'salt/a.sls': ['deep.outer', 'syntax.f', 'third.f', 'ours.f', 'refused.f', 'ends.now', 'grains.items']
        .map((name) => `${name}: {module.run: [name: ${name}]}\n`)
        .join(''),
    });
    const { stdout, stderr } = await box.saltCall('--out=json', 'state.apply', 'a');
    const returns = Object.values<{ comment: string; changes: { ret: { good: number } } }>(JSON.parse(stdout).local);
    expect(returns.map(({ comment }) => comment).slice(0, -1)).toEqual(
      [
        /KeyError: 'x'\n --> salt:\/\/_modules\/deep.py:2:5[^]*from salt:\/\/_modules\/deep.py:4:5/,
        /SyntaxError[^]*salt:\/\/_modules\/syntax.py:3/,
        /No module named 'no_such_library'\n --> salt:\/\/_modules\/third.py:2[^]*python_executable/,
        /salt-ts does not provide salt.utils.no_such\n --> salt:\/\/_modules\/ours.py:1/,
        /salt:\/\/_modules\/refused.py.*not today/,
        /salt:\/\/_modules\/ends.py did not finish.*status 3/,
      ].map((pattern) => expect.stringMatching(pattern)),
    );
    expect(returns.at(-1).changes.ret.good).toBe(1);
    expect(stderr).toMatch(/ZeroDivisionError.*\n +--> salt:\/\/_grains\/some.py:1/);
  });

  test('code that never returns ends with salt-call', async () => {
    const spin = 'import os, time\ndef on():\n    print(os.getpid(), flush=True)\n    time.sleep(600)\n';
    const box = await synced({ 'salt/_modules/spin.py': spin });
    const { child, seen, ended } = box.startCall('spin.on');
    await eventually(() => expect(seen.stderr).toMatch(/^\d+$/m));
    child.kill('SIGKILL');
    // Python holds the pipe of stderr, which closes only when it is gone too.
    expect((await ended).code).toBe(null);
  });
});

describe.skipIf(!PYTHON)('states', () => {
  const OWN = `${RETURN}
def mod_init(low):
    __context__["inits"] = __context__.get("inits", 0) + 1
    return True

def seen(name, **kwargs):
    return _ret(name, comment=["a", "b"], seen=[kwargs, __low__["__sls__"], __env__, len(__running__), __context__["inits"]])

def mod_watch(name, sfun, **kwargs):
    return _ret(name, changes={"watched": [sfun] + [one["__id__"] for one in kwargs["__reqs__"]["watch"]]})

def wrapped(name, **kwargs):
    return __states__["file.managed"](name, None, "", None, True, None, None, "0640", **kwargs)

def tried(name):
    __opts__["test"], before = True, __opts__["test"]
    try:
        return __states__["file.directory"](name=name)
    finally:
        __opts__["test"] = before

def strict(name): return _ret(name)
def partial(name): return {"result": True}
`;

  test("they get Salt's arguments, call ours, and keep to a dry run", async () => {
    const box = await synced({
      'salt/_states/own.py': OWN,
      'salt/motd.py': 'def run():\n    return "{} {} {}\\n".format(word, context["word"], __grains__["id"])\n',
      'salt/a.sls': `
file: {own.wrapped: [name: @ROOT@/out/file, contents: "{{ '{{ 1 + 1 }}' }}", template: jinja]}
seen: {own.seen: [a: 1, require: [file], unless: 'false']}
watcher: {own.seen: [watch: [own: file]]}
tried: {own.tried: [name: @ROOT@/out/folder]}
strict: {own.strict: [stray: 1]}
partial: own.partial
motd: {file.managed: [name: @ROOT@/out/motd, source: 'salt://motd.py', template: py, context: {word: hi}]}
`,
    });
    expect(await box.apply('a', 'test=True')).toMatchObject({ file: { result: null }, motd: { result: null } });
    expect(fs.readdirSync(box.path('out'))).toEqual([]);
    const returns = await box.apply('a');
    expect(returns).toMatchObject({
      file: { result: true },
      seen: { comment: 'a\nb' },
      watcher: { changes: { watched: ['seen', 'file'] } },
      tried: { result: null },
      strict: { result: false, comment: expect.stringContaining('takes no "stray"') },
      partial: { result: false, comment: expect.stringContaining('own.py returned no name, changes, comment') },
    });
    expect(returns.seen.seen).toEqual([{ a: 1 }, 'a', 'base', 1, 1]);
    expect(fs.readdirSync(box.path('out'))).toEqual(['file', 'motd']);
    expect([box.read('out/file'), box.read('out/motd')]).toEqual(['2\n', 'hi hi minion1\n']);
    expect(fs.statSync(box.path('out/file')).mode & 0o777).toBe(0o640);
  });

  test('mod_aggregate takes over the states that wait for nothing, where it is asked to', async () => {
    const own = `${RETURN}
def mod_aggregate(low, chunks, running):
    for chunk in chunks:
        if chunk is not low and chunk["state"] == "own" and "__agg__" not in chunk and __utils__["state.gen_tag"](chunk) not in running:
            low.setdefault("also", []).append(chunk["name"])
            chunk.update(__agg__=True, taken=True)
    return low
def item(name, also=(), taken=False): return _ret(name, comment="taken" if taken else " ".join(also))
`;
    const sls = `
first: own.item
second: {own.item: [aggregate: True]}
gate: {test.nop: [require_in: [own: waiting]]}
waiting: own.item
guarded: {own.item: [onlyif: 'false']}
last: own.item
`;
    const comments = async (settings: object) => {
      const box = await synced({ 'salt/_states/own.py': own, 'salt/a.sls': sls }, settings);
      const returns = await box.apply('a');
      return ['first', 'second', 'waiting', 'last'].map((id) => returns[id].comment);
    };
    expect(await comments({})).toEqual(['', 'last', '', 'taken']);
    expect(await comments({ state_aggregate: ['own'] })).toEqual(['second last', 'taken', '', 'taken']);
  });

  test('__opts__ has the grains and the pillar, and can still be copied and serialized', async () => {
    const files = {
      'pillar/top.sls': "base: {'*': [a]}",
      'pillar/a.sls': 'town: Oslo',
      'salt/_grains/own.py': 'def seen(): return {"configured": list(__opts__["grains"])}',
      'salt/_modules/own.py': `import copy, json
def seen():
    copied = copy.deepcopy(__opts__)
    return [__opts__["grains"]["configured"], __opts__.get("pillar"), type(copied) is dict, json.loads(json.dumps(__opts__))["id"]]`,
    };
    const box = await synced(files, { grains: { rack: 1 } });
    expect(await box.call('own.seen')).toEqual([['rack'], { town: 'Oslo' }, true, 'minion1']);
  });

  test('an SLS in Python can have a dataclass whose types are quoted', async () => {
    const sls = `#!py
import dataclasses, typing
@dataclasses.dataclass
class Site:
    name: "str"
    parent: "typing.Optional[Site]" = None
def run(): return {Site("-".join(typing.get_type_hints(Site))).name: "test.nop"}
`;
    expect(await (await synced({ 'salt/a.sls': sls })).apply('a')).toMatchObject({ 'name-parent': { result: true } });
  });

  test("a tree's core.py and its pkg take the place of those that do not fit", async () => {
    const box = await synced({
      'salt/_grains/core.py': 'def os_data(): return {"os": "Own", "os_family": "Own"}',
      'salt/_modules/ownpkg.py': `def __virtual__(): return "pkg"
def has(): return ["pkg." + name in __salt__ for name in ("has", "hold")]`,
    });
    expect(await box.call('pkg.has')).toEqual([true, false]);
    expect(await box.call('grains.item', 'os', 'kernel', 'id', 'uid')).toEqual({
      os: 'Own',
      kernel: '',
      id: 'minion1',
      uid: process.getuid!(),
    });
  });

  test("a state's edit of the test flag lasts as long as that state, whatever it calls", async () => {
    const own = `${RETURN}
def tried(name):
    __opts__["test"] = True
    __states__["file.managed"](name + "1", contents="{{ salt['word.one']() }}", template="jinja")
    return __states__["file.managed"](name + "2", contents="x")
def careless(name):
    __opts__["test"] = False
    return _ret(name)
def told(name): return _ret(name, comment=str(__opts__["test"]))
`;
    const box = await synced({
      'salt/_modules/word.py': 'def one(): return 1',
      'salt/_states/own.py': own,
      'salt/a.sls': 'tried: {own.tried: [name: @ROOT@/out/file]}\nreal: own.told',
      'salt/b.sls': 'careless: own.careless\ndry: own.told',
    });
    expect(await box.apply('a')).toMatchObject({ tried: { result: null }, real: { comment: 'False' } });
    expect(fs.readdirSync(box.path('out'))).toEqual([]);
    expect(await box.apply('b', 'test=True')).toMatchObject({ dry: { comment: 'True' } });
  });

  test('parallel states wait for a module that is being loaded, and its own __virtual__ does not', async () => {
    const box = await synced({
      'salt/_modules/slow.py':
        'def __virtual__(): return __salt__["cmd.retcode"]("true") == 0 and "slow.f" not in __salt__\ndef f(): return 1',
      'salt/a.sls': ['a', 'b'].map((id) => `${id}: {module.run: [name: slow.f, parallel: True]}\n`).join(''),
    });
    expect(await box.apply('a')).toMatchObject({ a: { changes: { ret: 1 } }, b: { changes: { ret: 1 } } });
  });

  test("a template's sequences arrive as lists, and a program's byte-order mark stays out of its result", async () => {
    const box = await synced({
      'salt/_modules/show.py': 'def it(value): return repr(value)',
      'salt/text.py': '\uFEFFdef run():\r\n    return shown + "\\n"\r\n',
      'salt/a.sls': `@ROOT@/out/text: {file.managed: [source: 'salt://text.py', template: py,
  shown: {{ salt['show.it']([{'a': 1}.keys(), range(2), [1] | map('string')]) | json }}]}`,
    });
    await box.apply('a');
    expect(box.read('out/text')).toBe("[['a'], [0, 1], ['1']]\n");
  });

  test('a run can sync a module, and load again one that lacked something', async () => {
    const box = await synced({
      'salt/a.sls': `
sync: saltutil.sync_all
early: late.state
need: {file.managed: [name: @ROOT@/out/need, contents: x, reload_modules: True]}
later: late.state
`,
    });
    const late = `import os\n${RETURN}def __virtual__(): return os.path.exists("@ROOT@/out/need")\ndef state(name): return _ret(name)`;
    box.write('salt/_states/late.py', late);
    expect(await box.apply('a')).toMatchObject({
      sync: { changes: { states: ['states.late'] } },
      early: { result: false },
      later: { result: true },
    });
    box.write('salt/_states/late.py', `${RETURN}def state(name): return _ret(name, comment="new")`);
    expect(await box.apply('a', 'test=True', 'sync_mods=states')).toMatchObject({ early: { comment: 'new' } });
  });
});

describe.skipIf(!PYTHON)('through a master', () => {
  let fleet: Fleet;
  const settings = { python_executable: PYTHON };
  beforeAll(async () => {
    fleet = await Fleet.start({
      master: { ...settings, reactor: [{ 'own/tag': ['salt://react.sls'] }] },
      minions: { web1: { ...settings, grains: { claim: 'exec(chr(49))', path: 'a/exec(chr(50))' } } },
      files: {
        'pillar/top.sls': "base: {'*': [own]}",
        'pillar/own.sls': '#!py\ndef run():\n    return {"who": __opts__["id"]}\n',
        'salt/top.sls': "base: {'*': [a]}",
        'salt/a.sls': '#!py\ndef run():\n    return {__salt__["own.count"](__pillar__["who"]): "test.nop"}\n',
        'salt/_grains/rack.py': 'def rack(): return {"rack": 4}',
        'salt/_modules/own.py':
          'def count(who):\n    __context__["n"] = __context__.get("n", 0) + 1\n    return who + str(__context__["n"])',
      },
    });
  });
  afterAll(() => fleet.stop());
  const pillarOf = async (text: string) => {
    fleet.write('pillar/own.sls', text);
    return (await fleet.salt('web1', 'pillar.items')).web1;
  };

  test('a highstate syncs and runs it all', async () => {
    expect(Object.keys((await fleet.salt('web1', 'state.apply')).web1)).toEqual(['test_|-web11_|-web11_|-nop']);
    expect(await fleet.salt('-G', 'rack:4', 'own.count', 'job')).toEqual({ web1: 'job1' });
  });

  test('pillar calls what the master has synced, and no compile sees what another kept', async () => {
    expect((await fleet.tool('salt-run', 'saltutil.sync_modules')).stdout).toContain('modules.own');
    const text = "a: {{ salt['own.count']('a') }}\nb: {{ salt['own.count']('b') }}";
    expect([await pillarOf(text), await pillarOf(text)]).toEqual(Array(2).fill({ a: 'a1', b: 'b2' }));
  });

  test("no compile sees another's edits of __pillar__", async () => {
    const edit = 'def edit():\n    __pillar__["n"] = __pillar__.get("n", 0) + 1\n    return __pillar__["n"]';
    fleet.write('salt/_modules/edits.py', edit);
    await fleet.tool('salt-run', 'saltutil.sync_modules');
    const text = "a: {{ salt['edits.edit']() }}{{ salt['edits.edit']() }}";
    expect([await pillarOf(text), await pillarOf(text)]).toEqual(Array(2).fill({ a: 12 }));
  });

  test('a module on the master sees what its __virtual__ kept', async () => {
    const text = 'def __virtual__():\n    __context__["k"] = 1\n    return True\ndef it(): return __context__["k"]';
    fleet.write('salt/_modules/keeps.py', text);
    await fleet.tool('salt-run', 'saltutil.sync_modules');
    expect(await pillarOf("a: {{ salt['keeps.it']() }}")).toEqual({ a: 1 });
  });

  test('a reactor in Python can send a job and wait for it', async () => {
    const react = [
      '#!py',
      'import salt.client',
      'def run():',
      '    got = salt.client.LocalClient().cmd(data["id"], "test.echo", [tag])',
      '    return {"w": {"local.file.write": [{"tgt": "web1"}, {"arg": ["@ROOT@/out/got", str(got)]}]}}',
    ];
    fleet.write('salt/react.sls', react.join('\n'));
    await fleet.salt('web1', 'event.send', 'own/tag');
    await eventually(() => expect(fleet.read('out/got')).toBe("{'web1': 'own/tag'}\n"));
  });

  test("a minion's text is never run as Python", async () => {
    expect(await pillarOf('#!jinja|py\ndef run(): return {"a": {{ 1 + 1 }} }')).toEqual({ a: 2 });
    expect(await pillarOf('#!jinja|py\ndef run(): return {"a": {{ grains.claim }} }')).toHaveProperty('_errors');
    expect(await pillarOf('#!jinja|pyobjects\na = {{ grains.claim }}')).toHaveProperty('_errors');
    const cut = '#!jinja|py\ndef run(): return {"a": {{ salt.file.basename(grains.path) }} }';
    expect(await pillarOf(cut)).toHaveProperty('_errors');
    const log = () => expect(fleet.logOf('master')).toContain('would be run as Python');
    await eventually(log);
  });
});

test('saltutil.list_extmods names what was synced', async () => {
  const box = await synced({ 'salt/_modules/b.py': '', 'salt/_modules/a.py': '', 'salt/_states/c.py': '' });
  expect(await box.call('saltutil.list_extmods')).toEqual({ modules: ['a', 'b'], states: ['c'] });
});

test('a missing Python is an error that names the file', async () => {
  const box = await synced(
    { 'salt/_modules/own.py': 'def f(): pass', 'salt/a.sls': '#!py\ndef run(): return {}' },
    { python_executable: '/nonexistent/python3' },
  );
  const needs = 'needs Python, but /nonexistent/python3 is not installed';
  expect((await box.saltCall('own.f')).stderr).toContain(`salt://_modules/own.py ${needs}`);
  expect((await box.call('state.apply', 'a'))[0]).toContain(`a.sls ${needs}`);
});

test('lint runs none of it, and knows its names', async () => {
  const mark = 'open("@ROOT@/out/ran", "w")\n';
  const box = masterless({
    'salt/top.sls': "base: {'*': [a, b]}",
    'salt/_modules/tools.py': `${mark}__virtualname__ = "shop"\ndef label(): pass`,
    'salt/_states/sign.py': `${mark}def hung(name): pass`,
    'salt/_grains/rack.py': mark,
    'salt/motd.py': mark,
    'pillar/top.sls': "base: {'*': [p]}",
    'pillar/p.sls': `#!py\n${mark}`,
    'salt/a.sls': `#!py\n${mark}`,
    'salt/b.sls': `a: {sign.hung: [text: "{{ salt['shop.label']() }}"]}\n/m: {file.managed: [source: 'salt://motd.py', template: py]}`,
  });
  const { stdout, stderr, code } = await run('salt-ts', ['lint', box.root]);
  expect(stdout + stderr).toContain('unchecked-file');
  expect(stdout + stderr).not.toMatch(/unknown-/);
  expect([code, fs.readdirSync(box.path('out'))]).toEqual([0, []]);
});

describe.skipIf(!PYTHON || !SALT_VENV)('beside Salt', () => {
  const inSalt = (code: string, input = '') =>
    JSON.parse(execFileSync(path.join(SALT_VENV, 'bin/python'), ['-c', code], { input, stdio: 'pipe' }).toString());

  test('our helpers give what its own do', async () => {
    const probe = `
import importlib, json, re, salt
def answers():
    found = {}
    for line in open(${JSON.stringify(path.join(import.meta.dirname, 'support/python-expressions.txt'))}, encoding="utf-8"):
        for name in re.findall(r"\\b(utils.validate.net|utils\\.\\w+|serializers\\.\\w+|exceptions|version\\b|defaults)", line):
            importlib.import_module("salt." + name)
        try:
            found[line] = json.loads(json.dumps(plain(eval(line, dict(vars(salt))))))
        except Exception as error:
            found[line] = "raises " + type(error).__name__
    return found
def plain(value):
    if isinstance(value, dict):
        return {repr(key): plain(item) for key, item in value.items()}
    return [type(value).__name__] + [plain(item) for item in value] if isinstance(value, (list, tuple)) else repr(value)
`;
    const box = await synced({ 'salt/_modules/probe.py': probe });
    expect(await box.call('probe.answers')).toEqual(inSalt(`${probe}\nprint(json.dumps(answers()))`));
  });

  test('positional arguments of states stand for the same names', async () => {
    const { states } = builtInSpecs();
    const theirs: Record<string, string[]> = inSalt(
      `
import importlib, inspect, json, sys
FILES = dict(pip="pip_state", ini="ini_manage", debconf="debconfmod", virtualenv="virtualenv_mod", salt="saltmod")
found = {}
for name in json.load(sys.stdin):
    module, member = name.split(".")
    try:
        states = importlib.import_module("salt.states." + FILES.get(module, module))
        function = getattr(states, member + "_", None) or getattr(states, member)
    except (ImportError, AttributeError):
        continue
    found[name] = [one.name for one in inspect.signature(function).parameters.values() if one.kind == one.POSITIONAL_OR_KEYWORD]
print(json.dumps(found))`,
      JSON.stringify(await states.names()),
    );
    const ours = {};
    for (const [name, { length }] of Object.entries(theirs))
      ours[name] = positionalOrder((await states.find(name))!).slice(0, length);
    expect(Object.keys(theirs).length).toBeGreaterThan(100);
    expect(ours).toEqual(theirs);
  });
});
