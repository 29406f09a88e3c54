import fs from 'node:fs';
import { expect, test } from 'vitest';
import { eventually, masterless } from './support/sandbox.js';
import { slsOf } from './support/sls.js';

/** Applies one state for each row, and gives the returns in order. */
async function apply(states: [string, object][], files = {}) {
  const box = masterless({ ...files, 'salt/s.sls': slsOf(states) });
  return { box, returns: Object.values(await box.call('state.apply', 's')) };
}

const printed = (stdout: unknown) => ({ result: true, changes: { stdout } });
const refused = (why: string) => ({ result: false, comment: expect.stringContaining(why) });

const COMMANDS: [object, object][] = [
  [{ name: 'echo o; echo e >&2; exit 3' }, { result: false, changes: { retcode: 3, stdout: 'o', stderr: 'e' } }],
  [{ name: 'echo e > /dev/stderr; cat /dev/stdin', stdin: 'a\\nb' }, { changes: { stdout: 'a\nb', stderr: 'e' } }],
  [{ name: 'cat', stdin: 'é'.repeat(300_000) }, printed('é'.repeat(300_000))],
  [{ name: 'echo $A$B; pwd; umask', env: [{ A: 1 }, { B: 'x' }], cwd: '/', umask: 27 }, printed('1x\n/\n0027')],
  [{ name: 'echo $PATH', prepend_path: '/first' }, printed(expect.stringMatching(/^\/first:./))],
  [{ name: 'echo {{ grains.id }}', template: 'jinja' }, printed('minion1')],
  [{ name: 'echo "a  b" | cat', python_shell: false }, printed('a  b | cat')],
  [{ name: 'echo secret', hide_output: true }, printed('')],
  [{ name: 'exit 2', success_retcodes: [2] }, { result: true }],
  [{ name: 'kill -9 $$' }, { changes: { retcode: -9 } }],
  [
    { name: 'sleep 50 | cat', timeout: 0.1 },
    { result: false, changes: { stdout: expect.stringContaining('Timed out') } },
  ],
  [{ name: 'echo after a timeout' }, printed('after a timeout')],
  [{ name: 'sleep 50', timeout: 0.1, ignore_timeout: true }, { result: true }],
  [
    { name: 'echo x; echo changed=yes comment=done v=2', stateful: true },
    { comment: 'done', changes: { v: '2', stdout: 'x' } },
  ],
  [{ name: 'echo plain words', stateful: true }, refused('name=value')],
  [
    { name: 'echo $PATH', cwd: false, runas: false, shell: '', template: false, timeout: '', prepend_path: false },
    printed(expect.stringMatching(/^(?!False)./)),
  ],
  [{ name: 'true', cwd: '/no/such' }, refused('/no/such')],
  [{ name: 'true', runas: 'no-such-user' }, refused('no-such-user')],
  [{ name: 'true', env: 'A=1' }, refused('"env"')],
  [{ name: 'true', umask: 99 }, refused('octal')],
  [{ name: 'exit 1', check_cmd: ['true'] }, { result: true }],
  [
    { name: 'exit 1', env: { A: 'x' }, unless: ['test $A = x', 'true'] },
    { result: true, skip_watch: true },
  ],
];

test('cmd.run states', async () => {
  const { returns } = await apply(COMMANDS.map(([args]) => ['cmd.run', args]));
  expect(returns).toMatchObject(COMMANDS.map(([, wanted]) => wanted));
});

test.runIf(process.getuid?.() === 0)('runas gives the user, the group and a usable standard input', async () => {
  const { returns } = await apply([
    ['cmd.run', { name: 'id -un; id -gn; cat /dev/stdin > /dev/stdout', stdin: 'in', runas: 'nobody', group: 'root' }],
  ]);
  expect(returns).toMatchObject([printed('nobody\nroot\nin')]);
});

test('cmd.script states, which leave no file behind', async () => {
  const { box, returns } = await apply(
    [
      [
        'cmd.script',
        { source: 'salt://a.sh', args: '"a b" c', template: 'jinja', context: { x: 1 }, cwd: '@ROOT@/out' },
      ],
      ['cmd.script', { source: 'salt://a.sh', args: ['$a;'], cwd: '@ROOT@/out' }],
      ['cmd.script', { source: 'salt://a.sh', bg: true, cwd: '@ROOT@/out' }],
      ['cmd.script', { source: 'salt://gone.sh' }],
    ],
    { 'salt/a.sh': '#!/bin/sh\necho "$1 {{ x }}"\n' },
  );
  expect(returns).toMatchObject([printed('a b 1'), printed('$a; {{ x }}'), { result: true }, refused('gone.sh')]);
  await eventually(() => expect(fs.readdirSync(box.path('out'))).toEqual([]));
});

test('an operator gets a shell, with both streams in order', async () => {
  expect(await masterless().call('cmd.run', 'echo a; echo b >&2; echo c | cat')).toBe('a\nb\nc');
});

test('a template gets no shell, but an unquoted absolute glob is expanded', async () => {
  const box = masterless({
    'out/x1': '',
    'out/x2': '',
    'salt/s.sls': `a:\n  test.nop:\n    - name: {{ salt['cmd.run']('echo @ROOT@/out/x* "/*" $HOME ; | y*') | json }}`,
  });
  const [chunk] = await box.call('state.show_low_sls', 's');
  expect(chunk.name.replaceAll(box.root, '')).toBe('/out/x1 /out/x2 /* $HOME ; | y*');
});

test('cmd_blacklist_glob refuses a command', async () => {
  const box = masterless({}, { cmd_blacklist_glob: ['touch *'] });
  const { code, stderr } = await box.saltCall('cmd.run', `touch ${box.path('out/x')}`);
  expect([code, stderr]).toEqual([1, expect.not.stringContaining('has no effect')]);
  expect(fs.readdirSync(box.path('out'))).toEqual([]);
});

test('cmd.script_retcode renders with Jinja, unless its template is None, False or empty', async () => {
  const box = masterless({ 'salt/run.sh': '#!/bin/sh\ntest "{{ 1 }}" = 1 && exit 7\nexit 3\n' });
  const retcode = (...args: string[]) => box.call('cmd.script_retcode', 'salt://run.sh', ...args);
  expect(await retcode()).toBe(7);
  for (const none of ['None', 'False', "''"]) expect(await retcode(`template=${none}`)).toBe(3);
});
