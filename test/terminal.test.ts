import { execFile } from 'node:child_process';
import fs from 'node:fs';
import { promisify } from 'node:util';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { Fleet } from './support/fleet.js';
import { BIN, ENV, eventually } from './support/sandbox.js';
import { program } from './support/server-commands.mjs';

const SLS = `
early: {test.configurable_test_state: [result: False, changes: False, comment: "no room on {{ grains.id }}"]}
slow-step: {cmd.run: [name: 'while [ -e @ROOT@/out/hold ]; do sleep 0.05; done']}
`;
const hasScript = program('script') !== undefined;

let fleet: Fleet;
beforeAll(
  async () => void (fleet = await Fleet.start({ files: { 'salt/s.sls': SLS }, minions: { web1: {}, web2: {} } })),
);
afterAll(() => fleet.stop());

function bash(line: string) {
  const env = {
    ...ENV,
    TERM: 'xterm',
    PATH: `${BIN}:${process.env.PATH}`,
    SALT_CONFIG_DIR: fleet.path('master/etc'),
  };
  return promisify(execFile)('bash', ['-c', `${line}; true`], { env, cwd: fleet.root });
}

/** Runs a command on a terminal, holds its slow step until each of `live` has shown, and gives the whole screen. */
async function expectLive(command: string, live: RegExp[]) {
  fleet.write('out/hold', '');
  const running = bash(`script -qfc "${command}" /dev/null`);
  let screen = '';
  running.child.stdout?.on('data', (text) => (screen += text));
  await eventually(() => live.forEach((pattern) => expect(screen).toMatch(pattern))).finally(() =>
    fs.rmSync(fleet.path('out/hold')),
  );
  return (await running).stdout;
}

test.skipIf(!hasScript)('a terminal shows the running state, failures as they happen, and one summary', async () => {
  const screen = await expectLive("salt '*' state.apply s", [
    /[█░]{24}.* of 2 minions done/,
    /web\d {2}1\/2 {2}slow-step/,
    /✗ web\d {2}early: no room on web\d/,
  ]);
  expect(screen).toMatch(/0 of 2 minions succeeded\.\s+✗ early: no room on <id>\s+on 2: web1, web2\s/);
});

test.skipIf(!hasScript)('salt-call shows its bar too', async () => {
  await expectLive('salt-call -c web1/etc state.apply s', [/[█░]{24} \d+s {2}1\/2 {2}slow-step/]);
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
  expect((await bash(script)).stdout.trim()).toBe(words);
});
