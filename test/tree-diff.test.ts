import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { masterless } from './support/sandbox.js';
import { program } from './support/server-commands.mjs';
import { treeProject, WEB_TREE } from './support/tree-project.js';

type Files = Record<string, string | Uint8Array>;
type Project = ReturnType<typeof treeProject>;

function changed(before: Files, after: Files) {
  const box = treeProject(before);
  box.commit();
  box.change(after);
  return box;
}

function report(box: Project, ...args: string[]) {
  const { stdout, stderr } = box.saltTs('diff', '--format=json', ...args);
  if (stdout === '') throw new Error(stderr);
  return JSON.parse(stdout);
}

const TOP = { 'salt/top.sls': "base:\n  '*': [a]\n" };
const PILLAR_TOP = { 'pillar/top.sls': "base:\n  '*': [data]\n" };
const managed = (name: string, ...args: string[]) =>
  `${name}:\n  file.managed:\n${args.map((one) => `    - ${one}\n`).join('')}`;
const outline = (group: { states: { change: string; id: string }[] }) =>
  group.states.map(({ change, id }) => `${change} ${id}`);

describe.runIf(program('git'))('salt-ts diff', () => {
  test('groups minions, and shows states, arguments and rendered files', () => {
    const box = changed(WEB_TREE, {
      'pillar/web.sls': 'nginx:\n  port: 9090\n',
      'salt/base.sls': `tools:\n  pkg.installed:\n    - names: [git]\n${managed('/etc/motd', 'contents: I am {{ grains.id }}')}`,
    });
    expect(box.saltTs('diff', 'HEAD')).toEqual({
      code: 0,
      stderr: '',
      stdout: `web1, web2: 1 added, 1 removed, 1 altered
  - pkg.installed tools: curl (base)
  + file.managed /etc/motd (base)
      @@ file /etc/motd @@
      @@ -0,0 +1 @@
      +I am <minion>
  ~ file.managed nginx-conf: /etc/nginx.conf (nginx)
       context:
      -  port: 8080
      +  port: 9090
      @@ file /etc/nginx.conf @@
      @@ -1,3 +1,3 @@
      -listen 8080;
      +listen 9090;
       workers 2;
       login app ********;

db1: 1 added, 1 removed
  - pkg.installed tools: curl (base)
  + file.managed /etc/motd (base)
      @@ file /etc/motd @@
      @@ -0,0 +1 @@
      +I am db1

3 minions changed, 0 unchanged.
`,
    });
    expect(box.saltTs('diff', 'HEAD', '--exit-code').code).toBe(3);
  });

  test('sees a stateconf parameter that another SLS has extended', () => {
    const extending = (port: number) =>
      `#!stateconf\ninclude: [till]\nextend: {'till::own': {stateconf.set: [{port: ${port}}]}}\n`;
    const till = `#!stateconf
.own: {stateconf.set: [{port: 80}]}
# --- end of state config ---
listen: {test.nop: [{name: 'port {{ own.port }}'}]}
`;
    const box = changed(
      { ...TOP, 'salt/a.sls': extending(81), 'salt/till.sls': till },
      { 'salt/a.sls': extending(82) },
    );
    expect(box.saltTs('diff', 'HEAD').stdout).toContain('port 82');
  });

  test('compares revisions and ranges, and leaves the repository as it was', () => {
    const box = changed({ ...TOP, 'salt/a.sls': 'one: test.nop\n', '.gitignore': 'out\n' }, {});
    box.git('checkout', '-qb', 'topic');
    box.commit({ 'salt/a.sls': 'one: test.nop\ntwo: test.nop\n' });
    box.git('checkout', '-q', 'main');
    box.commit({ 'salt/a.sls': 'zero: test.nop\none: test.nop\n' });
    box.write('salt/a.sls', 'staged: test.nop\n');
    box.git('add', 'salt');
    box.write('salt/a.sls', 'unstaged: test.nop\n');
    const snapshot = () => [fs.readFileSync(box.path('.git/index')), fs.readdirSync(box.root, { recursive: true })];
    const before = snapshot();
    expect(outline(report(box, 'main', 'topic').groups[0])).toEqual(['removed zero', 'added two']);
    expect(outline(report(box, 'main...topic').groups[0])).toEqual(['added two']);
    expect(outline(report(box, 'HEAD~1').groups[0])).toEqual(['removed one', 'added unstaged']);
    expect(box.saltTs('diff', 'HEAD..HEAD', '--exit-code')).toMatchObject({
      code: 0,
      stdout: 'No change for 2 minions.\n',
    });
    expect(snapshot()).toEqual(before);
  });

  test('sees each kind of file, and a change in the order of the run', () => {
    const states = (first: string, second: string, value: number) => `${first}: test.nop
${managed('/inline', `contents: [a, ${value}]`)}${managed('/blob', 'source: salt://blob')}${managed('/same', 'source: salt://site/kept')}
/site:
  file.recurse:
    - source: salt://site
    - exclude_pat: '*.bak'
/data.json:
  file.serialize:
    - serializer: json
    - dataset: {n: ${value}}
salt://run.sh: cmd.script
${second}: test.nop
`;
    const box = changed(
      {
        ...TOP,
        'salt/a.sls': states('x', 'y', 1),
        'salt/blob': Uint8Array.of(0xff, 1),
        'salt/run.sh': 'true\n',
        'salt/site/kept': 'k\n',
        'salt/site/old': 'o\n',
      },
      {
        'salt/a.sls': states('y', 'x', 2),
        'salt/blob': Uint8Array.of(0xff, 2),
        'salt/run.sh': 'false',
        'salt/site/new': 'n\n',
        'salt/site/new.bak': '',
      },
    );
    fs.rmSync(box.path('salt/site/old'));
    const [group] = report(box, 'HEAD').groups;
    expect(group.minions).toEqual(['debian', 'redhat']);
    expect(group.states).toMatchObject([
      { id: 'y', change: 'moved', follows: null },
      { id: '/inline', arguments: [], files: [{ diff: '@@ -1,2 +1,2 @@\n a\n-1\n+2\n' }] },
      { id: '/blob', files: [{ note: expect.stringContaining('not text') }] },
      {
        id: '/site',
        files: [
          { path: '/site/new', change: 'added' },
          { path: '/site/old', change: 'removed' },
        ],
      },
      { id: '/data.json', files: [{ diff: expect.stringContaining('-  "n": 1\n+  "n": 2\n') }] },
      { id: 'salt://run.sh', files: [{ diff: '@@ -1 +1 @@\n-true\n+false\n\\ No newline at end of file\n' }] },
      { id: 'x', change: 'moved', follows: 'salt://run.sh' },
    ]);
  });

  test('shows the text that applying the states writes', async () => {
    const template = [
      'source: salt://site/page',
      'template: jinja',
      'mode: 640',
      'defaults: {a: 1, b: 1}',
      'context: {b: 2}',
    ];
    const files = {
      ...TOP,
      'salt/site/page': '{{ [name, source, mode, user, a, b, extra | default(0), accumulator | default(0)] }}\n',
      'salt/a.sls': `${managed('@ROOT@/out/page', ...template, 'extra: 3')}${managed('@ROOT@/out/list', 'contents: [a, "", "b\\n", 1]')}
${managed('@ROOT@/out/inline', 'contents: "{% raw %}{{ 1 + 1 }}{% endraw %}"', 'template: jinja')}
@ROOT@/out/site:
  file.recurse: [source: salt://site, template: jinja, context: {a: 4, b: 5}]
@ROOT@/out/data:
  file.serialize: [dataset: {b: [1], a: null}]
lines:
  file.accumulated: [filename: @ROOT@/out/page, text: one, require_in: [file: @ROOT@/out/page]]
`,
    };
    const [box, minion] = [changed({ ...TOP, 'salt/a.sls': '' }, files), masterless(files)];
    expect((await minion.saltCall('state.apply')).code).toBe(0);
    const shown = report(box, 'HEAD').groups[0].states.flatMap((state: { files: object[] }) => state.files);
    expect(shown).toHaveLength(5);
    for (const { path, diff } of shown) {
      const written = minion.read(path.slice(box.root.length)).replaceAll(minion.root, box.root);
      expect(diff.replace(/^@@.*\n/, '').replace(/^\+/gm, '')).toBe(written);
    }
  });

  test('prints no secret in any format', () => {
    const pillar = (tag: string) => `db: {password: 'pw"${tag}MARK'}
api_tokens: [tok${tag}MARK]
banner: "first ${tag}MARK\\nsecond ${tag}MARK"
plain: hidden${tag}MARK
`;
    const states = (
      tag: string,
    ) => `${managed('/conf', 'source: salt://conf', 'template: jinja', `context: {db_pass: lit${tag}MARK}`)}
${managed('/banner', 'contents_pillar: banner')}${managed('/quiet', 'contents: {{ pillar.plain }}', 'show_changes: False')}
login:
  cmd.run:
    - name: login {{ pillar.api_tokens[0] }} https://me:url${tag}MARK@example.com
`;
    const conf =
      'a {{ pillar.db.password }}\nb {{ pillar.db | json }}\nc {{ pillar.banner | indent(2) }}\nd {{ db_pass }}\n';
    const box = changed(
      { ...TOP, ...PILLAR_TOP, 'salt/conf': conf, 'pillar/data.sls': pillar('old'), 'salt/a.sls': states('old') },
      { 'pillar/data.sls': pillar('new'), 'salt/a.sls': states('new') },
    );
    for (const format of ['text', 'json', 'markdown']) {
      const { stdout, stderr } = box.saltTs('diff', 'HEAD', '--format', format);
      expect(stdout + stderr).not.toContain('MARK');
      for (const shown of ['+a ********', 'because of contents_pillar', 'because of show_changes', 'login ********']) {
        expect(stdout).toContain(shown);
      }
    }
  });

  test("keeps the tree's text inside its Markdown fence, and off the terminal", () => {
    const box = changed(
      { ...TOP, 'salt/a.sls': managed('"/x\\n````\\n# title"', 'source: salt://x'), 'salt/x': '```\n' },
      { 'salt/x': '```\n`````\n\x1b[2J\r```````\n' },
    );
    const { stdout } = box.saltTs('diff', 'HEAD', '--format=markdown', '--id', '`@all`');
    const lines = stdout.split('\n');
    expect(lines.filter((line) => /^ {0,3}`{8}/.test(line))).toEqual([`${'`'.repeat(8)}diff`, '`'.repeat(8)]);
    expect(lines).toContain('On `` `@all` ``.');
    expect(lines).not.toContain('# title');
    expect(stdout).not.toMatch(/[^\n -~]/);
  });

  test('gives the same answer with reuse and threads as without', () => {
    const minions = Array.from({ length: 6 }, (_, at) => ({
      id: `m${at}`,
      grains: { os_family: at % 2 ? 'Debian' : 'RedHat', rack: at % 3 },
      ...(at === 4 && { fixtures: { 'cmd.run': [{ returns: 'own' }] } }),
    }));
    const readers = {
      rack: '{{ grains.rack }}',
      whole: '{{ pillar | length }}',
      order: '{{ pillar.ordered | list | join }}',
      typed: "{{ pillar['number'] }}",
      absent: "{{ pillar.get('later', 'none') }}",
      called: "{{ salt['pillar.get']('app:port') }}",
      imported: "{% from 'map.jinja' import value with context %}{{ value }}",
      optional: "{% include 'new.jinja' ignore missing %}",
      listed: "{{ salt['cp.list_master'](prefix='new') | length }}",
      mutated: '{{ pillar.app.seen }}',
      fixture: "{{ salt['cmd.run']('x') }}",
      module: "{{ 'own.thing' in salt }}",
    };
    const names = Object.keys(readers);
    const files = Object.entries(readers).flatMap(([name, text]) => [
      [`salt/${name}.sls`, `${name}:\n  cmd.run:\n    - name: "${text} {{ pillar.stamp if grains.rack == 1 }}"\n`],
      [`salt/${name}.txt`, `${text}\n`],
    ]);
    const box = changed(
      {
        ...PILLAR_TOP,
        ...Object.fromEntries(files),
        '.salt-ts.yaml': JSON.stringify({ minions, fixtures: { 'cmd.run': [{ returns: 'shared' }] } }),
        'salt/top.sls': `base:\n  '*': [writer, ${names.join(', ')}, files]\n`,
        'salt/writer.sls': "{% do pillar.app.update({'seen': pillar.app.port}) %}",
        'salt/files.sls': names
          .map((name) => managed(`/${name}`, `source: salt://${name}.txt`, 'template: jinja'))
          .join(''),
        'salt/map.jinja': '{% set value = grains.os_family %}',
        'pillar/data.sls': 'app: {port: 1}\nordered: {a: 1, b: 2}\nnumber: 1\nstamp: old\n',
      },
      {
        'pillar/data.sls': 'app: {port: 2}\nordered: {b: 2, a: 1}\nnumber: 1.0\nstamp: new\nlater: now\n',
        'salt/map.jinja': '{% set value = grains.os_family | lower %}',
        'salt/new.jinja': 'new',
        'salt/_modules/own.py': 'def thing():\n    pass\n',
      },
    );
    const plain = report(box, 'HEAD', '--no-reuse');
    const affected = names.filter((name) => name !== 'rack' && name !== 'fixture');
    expect(outline(plain.groups[0])).toEqual(
      [...affected, ...affected.map((name) => `/${name}`)].map((id) => `altered ${id}`),
    );
    expect(report(box, 'HEAD')).toEqual(plain);
    expect(report(box, 'HEAD', '--jobs=3')).toEqual(plain);
  });

  test('follows submodules, and gives ignored files to both sides', () => {
    const formula = changed({ 'lib/init.sls': 'one: test.nop\n' }, {});
    formula.commit({ 'lib/init.sls': 'one: test.nop\n{{ pillar.local }}: test.nop\n' });
    const box = treeProject({
      ...PILLAR_TOP,
      'salt/top.sls': "base:\n  '*': [lib]\n",
      'pillar/data.sls': 'local: two\n',
      '.gitignore': 'pillar/data.sls\n',
      '.salt-ts.yaml': 'file_roots: [salt, vendor]\n',
    });
    box.commit();
    box.git('-c', 'protocol.file.allow=always', 'submodule', 'add', formula.root, 'vendor');
    box.commit();
    box.git('-C', 'vendor', 'checkout', '-q', 'HEAD~1');
    box.commit();
    expect(outline(report(box, 'HEAD~1', 'HEAD').groups[0])).toEqual(['removed two']);
  });

  test('takes a formula with its pillar.example, and reads no file outside it', () => {
    const outside = treeProject({ host: 'HOST FILE\n' });
    const box = changed(
      { 'app/init.sls': 'app:\n  pkg.installed:\n    - version: {{ pillar.v }}\n', 'pillar.example': 'v: 1\n' },
      { 'pillar.example': 'v: 2\n', 'extra/init.sls': managed('/leak', 'source: salt://extra/link') },
    );
    fs.symlinkSync(outside.path('host'), box.path('extra/link'));
    expect(report(box, 'HEAD').groups[0].states).toMatchObject([
      { id: 'app', arguments: [{ name: 'version', before: 1, after: 2 }] },
      { id: '/leak', change: 'added', files: [{ note: expect.stringContaining('outside the project') }] },
    ]);
  });

  test('reports a revision that does not compile, and misuse', () => {
    const box = changed(WEB_TREE, { 'salt/web.sls': 'include:\n  - nginxx\n' });
    const broken = box.saltTs('diff', 'HEAD');
    expect(broken.code).toBe(1);
    expect(broken.stdout).toContain(
      'web1, web2: cannot be compared\n  ! in work tree: salt/web.sls:2: there is no SLS "nginxx"',
    );
    for (const [args, message] of [
      [[], 'one or two revisions'],
      [['nope'], 'no revision "nope"'],
      [['--', '--output=x'], 'no revision "--output=x"'],
      [['HEAD', '--jobs=0'], '--jobs needs'],
      [['HEAD', '--tree', treeProject(WEB_TREE).root], 'not in a git work tree'],
    ] as const) {
      expect(box.saltTs('diff', ...args)).toMatchObject({
        code: 2,
        stdout: '',
        stderr: expect.stringContaining(message),
      });
    }
  });
});
