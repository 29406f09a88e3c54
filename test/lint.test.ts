import { expect, test } from 'vitest';
import { treeProject } from './support/tree-project.js';

function project(files: Record<string, string>) {
  const box = treeProject(files);
  const lint = (...args: string[]) => box.saltTs('lint', ...args);
  const codes = (...args: string[]) =>
    JSON.parse(lint(...args, '--format=json').stdout).map(({ code }: { code: string }) => code);
  return { box, lint, codes };
}

const BROKEN = { 'salt/a, b.sls': '\n{{ raise("<50%>\\nbad") }}\n', 'salt/w.sls': 'w: pkg.instaled\n' };

test('each format names the file from the working folder', () => {
  const { lint } = project(BROKEN);
  const out = (format: string) => lint('salt', '--format', format).stdout;
  expect(lint('salt')).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/a, b.sls:2:[^]*1 error, 1 warning\n$/),
  });
  const [first] = JSON.parse(out('json'));
  const { column } = first;
  expect(first).toEqual({
    code: 'template-error',
    severity: 'error',
    message: '<50%>\nbad',
    file: 'salt/a, b.sls',
    line: 2,
    column,
  });
  expect(out('github')).toContain(
    `::error file=salt/a%2C b.sls,line=2,col=${column},title=template-error::<50%25>%0Abad\n`,
  );
  expect(out('junit')).toMatch(/tests="2" failures="1"[^]*message="&#60;50%&#62;&#10;bad"/);
  expect(JSON.parse(out('sarif')).runs[0].results[0]).toMatchObject({
    ruleId: 'template-error',
    level: 'error',
    locations: [{ physicalLocation: { artifactLocation: { uri: 'salt/a%2C%20b.sls' }, region: { startLine: 2 } } }],
  });
});

test('rule levels decide the exit code', () => {
  const { lint } = project({ 'salt/w.sls': 'w: pkg.instaled\n' });
  expect(lint('salt').code).toBe(0);
  expect(lint('salt', '--rule', 'unknown-function=error').code).toBe(1);
});

test.each([
  [[], 'name the folder'],
  [['absent'], 'there is no folder'],
  [['salt', '--pillar-root', 'absent'], 'there is no folder'],
  [['salt', '--format', 'xml'], 'must be one of'],
  [['salt', '--rule', 'undefind=off'], 'did you mean "undefined"'],
  [['salt', '--baseline', 'absent.json'], '--write-baseline'],
  [['salt', '--config', 'bad.yaml'], 'did you mean "minions"'],
])('%j is misuse', (args, message) => {
  const { lint } = project({ 'bad.yaml': 'minion: []' });
  expect(lint(...args)).toMatchObject({ code: 2, stdout: '', stderr: expect.stringContaining(message) });
});

test('a baseline excuses old faults, wherever their lines move', () => {
  const { box, lint, codes } = project(BROKEN);
  expect(lint('salt', '--write-baseline', 'known.json').code).toBe(0);
  box.write('salt/w.sls', '\n\nw: pkg.instaled\nx: {test.nop: [require: [y]]}\n');
  expect(codes('salt', '--baseline', 'known.json')).toEqual(['missing-requisite']);
});

test('the project file names minions, fixtures and rules', () => {
  const { codes, lint } = project({
    '.salt-ts.yaml': `
      file_roots: [salt]
      minions:
        - {id: web1, grains: {rack: a}, pillar: {port: 1}}
        - {id: web2, grains: {rack: b}}
      fixtures: {cmd.run: [{args: ['cat *'], returns: '{"id": "x"}'}]}
      rules: {unreachable-sls: off}
      ignore: [vendor/*]`,
    'salt/top.sls': "base: {'web*': [a]}",
    'salt/a.sls': "{{ (salt['cmd.run']('cat /x') | load_json).id ~ grains.rack ~ pillar.port }}: test.nop",
    'salt/old.sls': '',
    'salt/vendor/x.sls': '{% if %}',
  });
  expect(lint('.').stdout).toContain('has no key "port", for web2');
  expect(codes('.', '--minion', 'web1')).toEqual([]);
  expect(codes('.', '--pillar', '{port: 2}')).toEqual([]);
});
