import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { BIN, masterless } from './support/sandbox.js';

const mayMount = spawnSync('unshare', ['--mount', 'mount', '-t', 'tmpfs', 'none', import.meta.dirname]).status === 0;

/** Runs a script in `out/`, with mounts that only it can see. `state` applies one state and prints its comment. */
function withMounts(script: string) {
  const box = masterless({ 'salt/big': 'x'.repeat(200_000), 'salt/small': 'new\n' });
  const state = `state() { "${process.execPath}" "${BIN}/salt-call" -c "${box.path('minion1/etc')}" state.single "$@" | grep Comment; }`;
  return execFileSync('unshare', ['--mount', 'sh', '-c', `${state}\n${script}`], {
    cwd: box.path('out'),
    encoding: 'utf8',
    stdio: 'pipe',
  });
}

const FULL = 'mkdir disk; mount -t tmpfs -o size=64k none disk; echo old > disk/f';

test.runIf(mayMount).each([
  ['a replacement', 'state file.managed $PWD/disk/f source=salt://big'],
  ['an append', 'state file.append $PWD/disk/f source=salt://big'],
  ['a write to a bind mount', 'touch f; mount --bind disk/f f; state file.managed $PWD/f source=salt://big'],
])('%s on a full disk leaves the old file', (_why, script) => {
  expect(withMounts(`${FULL}; ${script}; cat disk/f; ls -A disk`)).toMatch(/no space left on device\nold\nf\n$/);
});

test.runIf(mayMount)('a bind-mounted file is written in place', () => {
  const script =
    'echo older > real; touch f; mount --bind real f; state file.managed $PWD/f source=salt://small; cat real; ls -A';
  expect(withMounts(script)).toMatch(/was updated\nnew\nf\nreal\n$/);
});

test.runIf(mayMount)('a rename crosses file systems', () => {
  expect(withMounts(`${FULL}; state file.rename $PWD/g source=$PWD/disk/f; cat g; ls -A disk`)).toMatch(
    /was moved.*\nold\n$/,
  );
});

test.runIf(mayMount)('an account added during a run is seen at once', () => {
  const add = "cmd.run: [{name: 'echo newcomer:x:4242:4242::/:/bin/sh >> /etc/passwd'}]";
  const own = (id: string) => `${id}: {file.managed: [{name: $PWD/f}, {user: newcomer}, {replace: false}]}`;
  const apply = `"${process.execPath}" "${BIN}/salt-call" -c ../minion1/etc state.apply s >/dev/null`;
  const sls = `printf '%s\\n' "${own('early')}" "add: {${add}}" "${own('late')}" > ../salt/s.sls`;
  expect(withMounts(`cp /etc/passwd p; mount --bind p /etc/passwd || exit; ${sls}; ${apply}; stat -c %u f`)).toBe(
    '4242\n',
  );
});

test('a write that is killed leaves the old file', async () => {
  const box = masterless({ 'out/f': 'old', 'salt/big': '' });
  // Sparse, so it costs nothing to make but takes seconds to copy.
  fs.truncateSync(box.path('salt/big'), 2 ** 31);
  const args = ['state.single', 'file.managed', box.path('out/f'), 'source=salt://big'];
  const { child, ended } = box.startCall(...args);
  const watcher = fs.watch(box.path('out'), (event) => event === 'change' && child.kill('SIGKILL'));
  await ended.finally(() => watcher.close());
  expect([child.signalCode, fs.statSync(box.path('out/f')).size, box.read('out/f')]).toEqual(['SIGKILL', 3, 'old']);
});
