import { describe, expect, test } from 'vitest';
import { treeProject, WEB_TREE } from './support/tree-project.js';

const FILES = {
  ...WEB_TREE,
  'pillar/web.sls': 'nginx:\n  port: 8080\ndb: {password: hunter2-web}\nports: {80: http}\n',
  'pillar/sealed.sls': '#!yaml|gpg\nblob: |\n  -----BEGIN PGP MESSAGE-----\n  hunter2\n  -----END PGP MESSAGE-----\n',
  'salt/broken.sls': '{% for n in [1, 2] %}\nsame: test.nop\n{% endfor %}\n',
  'salt/plain.sls': '#!jinja|json\n{"id{{ 1 + 1 }}": "test.nop"}\n',
};

describe('salt-ts explain', () => {
  test.each([
    [
      'pillar nginx:port --id web1',
      0,
      `web1: pillar nginx:port is
  8080
Set by, in order:
  1. pillar/common.sls:2 (SLS common): overridden
       80
  2. pillar/web.sls:2 (SLS web): wins
       8080
`,
    ],
    ['pillar ports:80 --id web1', 0, 'pillar/web.sls:4 (SLS web): the only one'],
    [
      'pillar nginx:port --id db1 --pillar {nginx:\t1}',
      1,
      'pillar/common.sls:2 (SLS common): lost when a key above it',
    ],
    ['pillar nginx:prot', 1, 'has no "prot": did you mean "port"?'],
    ['pillar db:password --show-secrets', 0, 'hunter2-old'],
    ['target role:web --type grain', 0, "db1 does not match role:web\n  grain role is 'db'"],
    ['target G@rack:1', 1, 'grain rack is not set'],
    [
      'state nginx-service --id web1',
      0,
      `web1: service.running nginx-service (nginx)
  declared at salt/nginx/init.sls:12, step 5 of 5
It is in the run because:
  salt/top.sls:5 gives web to 'G@role:web'
  salt/web.sls:2 includes nginx
It waits for:
  watch: file.managed nginx-conf (/etc/nginx.conf)  salt/nginx/init.sls:16
    require: pkg.installed nginx  salt/nginx/init.sls:11
`,
    ],
    ['state /etc/nginx.conf', 0, 'These wait for it:\n  watch: service.running nginx-service'],
    ['state base', 0, 'It declares:\n  pkg.installed tools (curl)'],
    [
      'state nginx-conf --id db1',
      1,
      `SLS nginx is not in the run
  salt/top.sls:5 gives web, which leads to it, to 'G@role:web', which does not match`,
    ],
    ['state nginx-cnof', 1, 'did you mean "nginx-conf"?'],
  ])('%s', (words, code, text) => {
    const ran = treeProject(FILES).saltTs('explain', ...words.split(' '));
    expect(ran).toEqual({ code, stdout: expect.stringContaining(text), stderr: '' });
  });

  test('goes through a target term by term', () => {
    expect(treeProject(FILES).saltTs('explain', 'target', 'N@front and not I@nginx:port:8080', '--id=web1')).toEqual({
      code: 1,
      stderr: '',
      stdout: `web1 does not match N@front and not I@nginx:port:8080
  which stands for G@role:web and web* and not I@nginx:port:8080
  yes  G@role:web         grain role is 'web'
  yes  web*               its id is 'web1'
  yes  I@nginx:port:8080  pillar nginx:port is 8080
  yes and yes and not yes = no
`,
    });
  });
});

describe('salt-ts render', () => {
  test.each([
    [
      'salt/plain.sls',
      '# ---- jinja ----\n#!jinja|json\n{"id2": "test.nop"}\n# ---- json ----\nid2: test.nop\n# ---- states ----\n- state: test\n',
    ],
    ['salt/nginx/init.sls --stage yaml --id db1', 'nginx:\n  pkg.installed: []\nnginx-conf:'],
    ['salt/nginx/nginx.conf', '# ---- jinja, for nginx-conf: /etc/nginx.conf ----\nlisten 8080;\n'],
    ['pillar/common.sls --stage jinja --show-secrets', WEB_TREE['pillar/common.sls']],
  ])('%s', (words, start) => {
    const { code, stdout } = treeProject(FILES).saltTs('render', ...words.split(' '));
    expect([code, stdout.slice(0, start.length)]).toEqual([0, start]);
  });

  test('shows the stages before a fault', () => {
    expect(treeProject(FILES).saltTs('render', 'salt/broken.sls')).toEqual({
      code: 1,
      stdout: '# ---- jinja ----\n\nsame: test.nop\n\nsame: test.nop\n\n',
      stderr: expect.stringContaining('--> salt/broken.sls:2'),
    });
  });
});

test.each([
  'explain pillar db',
  'explain pillar db:password',
  'explain target I@db:password:x',
  'render pillar/common.sls',
  'render pillar/sealed.sls',
  'render salt/nginx/nginx.conf',
])('%s masks secrets', (words) => {
  const { stdout, stderr } = treeProject(FILES).saltTs(...words.split(' '));
  expect([stdout, stderr]).toEqual([expect.stringContaining('********'), '']);
  expect(stdout).not.toContain('hunter2');
});

test.each([
  ['explain pilar x', 'did you mean "pillar"?'],
  ['explain pillar', 'takes one word'],
  ['explain target G@role', 'lacks a value'],
  ['render salt/none.sls', 'there is no file'],
  ['render salt/web.sls --stage gpg', 'its stages are jinja, yaml'],
  ['graph --id web1 --id db1', 'one minion'],
  ['graph out', 'no top file'],
])('%s is misuse', (words, message) => {
  expect(treeProject(FILES).saltTs(...words.split(' '))).toEqual({
    code: 2,
    stdout: '',
    stderr: expect.stringContaining(message),
  });
});
