import { execFile, spawnSync } from 'node:child_process';
import { promisify } from 'node:util';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { Fleet } from './support/fleet.js';
import { BIN } from './support/sandbox.js';

const SLS = `
early: {test.configurable_test_state: [result: False, changes: False, comment: "no room on {{ grains.id }}"]}
slow-step: {cmd.run: [name: sleep 1.5]}
`;
const hasScript = spawnSync('script', ['--version']).status === 0;

let fleet: Fleet;
beforeAll(
  async () => void (fleet = await Fleet.start({ files: { 'salt/s.sls': SLS }, minions: { web1: {}, web2: {} } })),
);
afterAll(() => fleet.stop());

async function bash(line: string) {
  const env = {
    ...process.env,
    TERM: 'xterm',
    PATH: `${BIN}:${process.env.PATH}`,
    SALT_CONFIG_DIR: fleet.path('master/etc'),
  };
  return (await promisify(execFile)('bash', ['-c', `${line}; true`], { env, cwd: fleet.root })).stdout;
}

test.skipIf(!hasScript)('a terminal shows the running state, failures as they happen, and one summary', async () => {
  const screen = await bash(`script -qc "salt '*' state.apply s" /dev/null`);
  const live = screen.slice(0, screen.indexOf('Summary for'));
  expect(live).toMatch(/[█░]{24}.* of 2 minions done/);
  expect(live).toMatch(/web\d {2}1\/2 {2}slow-step/);
  expect(live).toMatch(/✗ web\d {2}early: no room on web\d/);
  expect(screen).toMatch(/0 of 2 minions succeeded\.\s+✗ early: no room on <id>\s+on 2: web1, web2\s/);
});

test.skipIf(!hasScript)('salt-call shows its bar too', async () => {
  expect(await bash('script -qc "salt-call -c web1/etc state.apply s" /dev/null')).toMatch(
    /[█░]{24} \d+s {2}1\/2 {2}slow-step/,
  );
});

test('a pipe gets none of it', async () => {
  const { stdout, stderr } = await fleet.tool('salt', '*', 'state.apply', 's', 'test=True');
  expect(stdout + stderr).not.toMatch(/[█░✗\x1b]|minions succeeded/);
});

test.each([
  ['salt we', 'web1 web2'],
  ['salt -t 3 web1 test.pi', 'test.ping'],
  ['salt-call grains.get k del', 'delimiter='],
  ['salt --sub', '--subset'],
  ['salt-run manage.u', 'manage.up'],
  ['salt-key -d web2', 'web2'],
])('bash completes "%s"', async (line, words) => {
  const script = `source <(salt-ts completion bash); COMP_LINE='${line}' COMP_POINT=${line.length} _salt_ts; echo "\${COMPREPLY[*]}"`;
  expect((await bash(script)).trim()).toBe(words);
});
