import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { repository } from '../packages/fileserver/test/repository.js';
import { Fleet } from './support/fleet.js';
import { eventually, masterless, run } from './support/sandbox.js';
import { program } from './support/server-commands.mjs';

// Salt 3007.8 made this key pair for the tests, and encrypted these with it.
const KEYS = { sk: 'JuBY4G8osEXapKu8DZdol0HaOFl2HL4Itr0/C6hzRLw=', pk: 'TB9uFT/uYHVKc3CCgB00sz+v/pljBgbRFNT7YxTBk18=' };
const SEALED = 'TyXgtfwpalgK5i3twJRhljZ3uIyV93xIvzTza33GVEjVdCqfhirwbb8PpfiquKzaIGzjL/BcHSQ2CvC1Rw==';
const BOXED = 'tYnqCXVakeseLLRARcLcxluTUKc/EO0eSPm0lhDC3kYdeIuo6eVPKVeQ2Stqn1Ni3HSZt5I=';
const SECRET = 'pässword one';
const TOP = { 'pillar/top.sls': "base: {'*': [s]}" };
const STATES = `
@ROOT@/out/conf:
  file.managed:
    - contents: "pass={{ pillar.pw }}"
say:
  cmd.run:
    - name: echo {{ pillar.pw }}; false
    - fire_event: True
`;

describe('masterless', () => {
  test('nacl reads what Salt wrote, and what it writes itself', async () => {
    const { call, saltCall } = masterless({}, { 'nacl.config': KEYS });
    expect(await call('nacl.dec', `data=${SEALED}`)).toBe(SECRET);
    expect(await call('nacl.secretbox_decrypt', `data=${BOXED}`)).toBe('pässword two');
    const box = masterless();
    await box.call('nacl.keygen', `sk_file=${box.path('key')}`);
    expect(fs.statSync(box.path('key')).mode & 0o777).toBe(0o600);
    expect((await saltCall('nacl.keygen', `sk_file=${box.path('key')}`)).stderr).toContain('already there');
    const sealed = await call('nacl.enc', 'other', `pk_file=${box.path('key.pub')}`);
    expect(await call('nacl.dec', `data=${sealed}`, `sk_file=${box.path('key')}`)).toBe('other');
    expect(await saltCall('nacl.dec', `data=${sealed}`)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('another key'),
    });
  });

  test('decrypt_pillar takes only the listed keys', async () => {
    const files = { ...TOP, 'pillar/s.sls': `a: {b: ['NACL[${SEALED}]'], c: 'NACL[x]'}` };
    const settings = { 'nacl.config': KEYS, decrypt_pillar: [{ 'a:b': 'nacl' }], decrypt_pillar_renderers: ['nacl'] };
    expect(await masterless(files, settings).call('pillar.items')).toEqual({ a: { b: [SECRET], c: 'NACL[x]' } });
  });

  test.runIf(program('gpg'))('gpg', async () => {
    const box = masterless(TOP);
    const home = box.path('minion1/etc/gpgkeys');
    fs.mkdirSync(home, { mode: 0o700 });
    onTestFinished(() => void spawnSync('gpgconf', ['--homedir', home, '--kill', 'gpg-agent']));
    const gpg = (input: string, ...args: string[]) =>
      execFileSync('gpg', ['--homedir', home, '--batch', ...args], { input, stdio: 'pipe' }).toString();
    gpg('', '--passphrase', '', '--quick-generate-key', 'test', 'future-default', 'default');
    const block = gpg('line number one\nline number two\n', '-ear', 'test').replaceAll('\n', '\n  ');
    box.write('pillar/s.sls', `#!yaml|gpg\npw: |\n  ${block}`);
    box.write('salt/s.sls', '@ROOT@/out/f: {file.managed: [contents_pillar: pw]}');
    box.write('out/f', 'the old one\n');
    const { stdout, stderr } = await box.saltCall('-l', 'trace', 'state.apply', 's');
    expect(stdout).toContain('+**********');
    expect(stdout + stderr).not.toMatch(/line number|old one/);
    expect(box.read('out/f')).toBe('line number one\nline number two\n');

    box.write('pillar/s.sls', `#!yaml|gpg\npw: |\n  ${block.replace(/\n\s*\n\s*\w{4}/, '\n\n  AAAA')}`);
    const broken = await box.saltCall('pillar.items');
    expect(broken.stdout).toContain('_errors');
    expect(broken.stderr).toMatch(/s\.sls:2:5: gpg cannot decrypt/);
  });

  test('lint leaves ciphertext alone', async () => {
    const message = '-----BEGIN PGP MESSAGE----- x -----END PGP MESSAGE-----';
    const box = masterless({
      ...TOP,
      'pillar/s.sls': `#!yaml|gpg|nacl\npw: ${message}\nother: NACL[x]`,
      'salt/s.sls': `#!jinja|yaml|gpg\nx: {test.nop: [name: "{{ pillar.pw }}"]}`,
    });
    const { code, stdout, stderr } = await run('salt-ts', [
      'lint',
      box.path('salt'),
      '--pillar-root',
      box.path('pillar'),
    ]);
    expect(stdout + stderr).not.toContain('decrypt');
    expect(code).toBe(0);
  });
});

describe.runIf(program('git'))('a fleet served from git', () => {
  let fleet: Fleet;
  let repo: ReturnType<typeof repository>;
  beforeAll(async () => {
    fleet = await Fleet.plan({
      master: {
        'nacl.config': KEYS,
        log_level: 'all',
        fileserver_backend: ['gitfs'],
        gitfs_remotes: [{ 'file://@ROOT@/repo': [{ root: 'salt' }] }],
        ext_pillar: [{ git: [{ 'master file://@ROOT@/repo': [{ root: 'pillar' }] }] }],
      },
      minions: { m1: { log_level: 'all' } },
    });
    repo = repository(fleet.path('repo'));
    repo.commit({
      ...TOP,
      'pillar/s.sls': `#!jinja|yaml|nacl\npw: NACL[${SEALED}]\nrole: {{ grains.get('role', 'none') }}`,
      'salt/bad.sls': 'x: [{{ pillar.pw }}: : }',
      'salt/s.sls': STATES.replace('@ROOT@', fleet.root),
    });
    fleet.launch('master');
    fleet.launch('m1');
    await fleet.waitFor('m1');
  });
  afterAll(() => fleet.stop());

  test('only the file and the operator who asks get a secret', async () => {
    const events = fleet.startTool('salt-run', 'state.event');
    onTestFinished(() => void events.child.kill());
    await eventually(async () =>
      expect((await fleet.salt('m1', 'test.ping')) && events.seen.stdout).toContain('/ret/'),
    );
    fleet.write('out/conf', 'pass=previous\n');
    const applied = JSON.stringify(await fleet.salt('m1', 'state.apply', 's'));
    expect(applied).toContain('+pass=**********');
    expect(fleet.read('out/conf')).toBe(`pass=${SECRET}\n`);
    expect(await fleet.salt('m1', 'pillar.items')).toEqual({ m1: { pw: SECRET, role: 'none' } });
    expect(await fleet.salt('m1', 'pillar.get', 'pw')).toEqual({ m1: SECRET });
    expect(await fleet.salt('m1', 'cmd.run', `cat ${fleet.path('out/conf')}`)).toEqual({ m1: `pass=${SECRET}` });
    expect((await fleet.saltCall('m1', 'pillar.get', 'pw')).stdout).toContain(SECRET);
    expect(await fleet.runner('pillar.show_pillar', 'm1')).toEqual({ pw: SECRET, role: 'none' });
    const sealed = (await fleet.tool('salt-run', 'nacl.enc', 'pässword three')).stdout.trim();
    expect((await fleet.tool('salt-run', 'nacl.dec', `data=${sealed}`)).stdout).toContain('pässword three');

    const refused = JSON.stringify(await fleet.salt('m1', 'state.apply', 'bad'));
    expect(refused).toContain('bad.sls:1');
    expect(refused).not.toContain('ssword');

    const jids = Object.keys(await fleet.runner('jobs.list_jobs'));
    const cached = await Promise.all(jids.slice(-10).map((jid) => fleet.tool('salt-run', 'jobs.print_job', jid)));
    const logs = [...fleet.daemons.values()].map(({ seen }) => seen.stderr);
    for (const sink of [applied, events.seen.stdout, cached.map(({ stdout }) => stdout).join(), logs.join()]) {
      expect(sink).toContain('**********');
      expect(sink).not.toMatch(/ssword (one|three)|previous/);
    }
  });

  test("a minion's own text is not decrypted", async () => {
    const { stdout } = await fleet.tool('salt-run', 'pillar.show_pillar', 'm1', `role=NACL[${BOXED}]`);
    expect(stdout).toContain('_errors');
    await eventually(() => expect(fleet.logOf('master')).toContain('came from a minion'));
  });

  test('the update runners fetch, and say when they cannot', async () => {
    repo.commit({ 'salt/new': 'fresh', 'pillar/s.sls': 'k: 2' });
    expect((await fleet.tool('salt-run', 'fileserver.update')).code).toBe(0);
    expect(await fleet.runner('git_pillar.update')).toEqual({
      [`master ${repo.url}`]: true,
    });
    fs.rmSync(repo.folder, { recursive: true });
    expect((await fleet.tool('salt-run', 'fileserver.update')).code).toBe(1);
    expect((await fleet.tool('salt-run', 'git_pillar.update')).code).toBe(1);
    expect(await fleet.salt('m1', 'cp.get_file_str', 'salt://new')).toEqual({ m1: 'fresh' });
    expect(await fleet.salt('m1', 'pillar.items')).toEqual({ m1: { k: 2 } });
  });
});
