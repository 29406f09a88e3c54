import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { useMasterless } from './bed/masterless.js';
import { expectAllConverge } from './expect-state.js';

const MAKE_WHEELS = `
import zipfile
for name, version in [('alpha', '1.0'), ('alpha', '2.0'), ('be_ta', '1.0'), ('gamma', '1.0')]:
    with zipfile.ZipFile(f'/srv/wheels/{name}-{version}-py3-none-any.whl', 'w') as wheel:
        info = f'{name}-{version}.dist-info'
        wheel.writestr(f'{name}.py', '')
        wheel.writestr(f'{info}/METADATA', f'Metadata-Version: 2.1\\nName: {name}\\nVersion: {version}\\n')
        wheel.writestr(f'{info}/WHEEL', 'Wheel-Version: 1.0\\nRoot-Is-Purelib: true\\nTag: py3-none-any\\n')
        wheel.writestr(f'{info}/RECORD', '')
`;
import { eventually } from '../support/sandbox.js';

/** The npm that came with the Node that runs the tests. Debian's needs hundreds of packages. */
const NPM = join(process.execPath, '../../lib/node_modules/npm');

const minion = useMasterless({ packages: ['python3-venv', 'virtualenv', 'ruby', 'uwsgi-core'], binds: [NPM] });

describe('Python', () => {
  const bin_env = '/srv/app/env';

  beforeAll(async () => {
    await minion.bed.sh('mkdir /srv/wheels && useradd -m app && install -d -o app /srv/app');
    await minion.bed.run(['python3', '-'], MAKE_WHEELS);
    await minion.bed.write('/etc/pip.conf', '[global]\nno-index = true\nfind-links = /srv/wheels\n');
    await minion.bed.write('/srv/salt/app/requirements.txt', '-r base.txt\n');
    await minion.bed.write('/srv/salt/app/base.txt', 'gamma\n');
  });

  test('makes an environment for a user, and installs in it', async () => {
    const environment = { name: bin_env, user: 'app', requirements: 'salt://app/requirements.txt' };
    await expectAllConverge(minion, [
      ['virtualenv.managed', environment, { new: '', packages: { new: ['gamma==1.0'], old: '' } }],
      [
        'pip.installed',
        { pkgs: ['alpha >= 1, < 2', 'Be.Ta'], bin_env, user: 'app' },
        { 'alpha==1.0': 'Installed', 'Be.Ta==1.0': 'Installed' },
      ],
    ]);
    expect(await minion.bed.sh(`find ${bin_env} -name '*.py' -printf '%u\\n' | sort -u`)).toBe('app');
  });

  test('upgrades and removes', async () => {
    await expectAllConverge(minion, [
      ['pip.removed', { name: 'gamma', bin_env }, { gamma: 'Removed' }],
      ['pip.uptodate', { bin_env }, { changes: { alpha: { old: '1.0', new: '2.0' } }, comment: '', result: true }],
    ]);
    expect(await minion.call('pip.list', 'al', `bin_env=${bin_env}/bin/pip`)).toEqual({ alpha: '2.0' });

    const results = await minion.apply(
      `#!yaml\n${JSON.stringify({
        alpha: { 'pip.installed': [{ bin_env: `${bin_env}/bin/python3` }, { upgrade: true }] },
        file: { 'pip.installed': [{ bin_env }, { requirements: '/srv/salt/app/base.txt' }] },
        nowhere: { 'pip.installed': [{ bin_env }] },
      })}`,
    );
    expect(results.alpha?.changes).toEqual({});
    expect(results.file?.changes).toEqual({ requirements: true });
    expect(results.nowhere).toMatchObject({
      result: false,
      comment: expect.stringContaining('No matching distribution'),
    });
  });

  test("uses Python's own venv, and clears only an environment", async () => {
    expect(await minion.call('virtualenv.create', '/srv/plain', 'venv_bin=venv')).toMatchObject({ retcode: 0 });
    expect(await minion.call('virtualenv.get_site_packages', '/srv/plain')).toMatch(/^\/srv\/plain\/.*site-packages$/);
    expect(await minion.state('virtualenv.managed', { name: '/srv/wheels', clear: true })).toMatchObject({
      result: false,
    });
  });
});

test('npm installs, bootstraps and removes', async () => {
  await minion.bed.write('/srv/pad/package.json', '{"name": "@acme/pad", "version": "1.2.3"}');
  await minion.bed.write('/srv/site/package.json', '{"dependencies": {"@acme/pad": "file:/srv/acme-pad-1.2.3.tgz"}}');
  await minion.bed.write('/root/.npmrc', 'offline=true\naudit=false\nprefix=/srv/global\n');
  await minion.bed.sh(`ln -s ${NPM}/bin/npm-cli.js /usr/bin/npm && cd /srv && npm pack ./pad`);
  const tarball = '/srv/acme-pad-1.2.3.tgz';
  await expectAllConverge(minion, [['npm.bootstrap', { name: '/srv/site' }, { '/srv/site': 'Bootstrapped' }]]);
  expect((await minion.state('npm.installed', { name: tarball })).changes).toEqual({ old: [], new: [tarball] });
  const pkgs = ['@acme/pad', '@acme/pad@1.2.3', '@acme/pad@^1.1', '@acme/pad@2'];
  expect((await minion.state('npm.installed', { pkgs }, 'test=True')).changes).toEqual({
    old: [],
    new: ['@acme/pad@2'],
  });
  expect(await minion.call('npm.list', 'dir=/srv/site')).toMatchObject({ '@acme/pad': { version: '1.2.3' } });
  await expectAllConverge(minion, [['npm.removed', { name: '@acme/pad' }, { '@acme/pad': 'Removed' }]]);
});

test('gem installs and removes', async () => {
  const spec = "Gem::Specification.new('tiny', '1.5') { |s| s.summary = 'Tiny'; s.authors = ['Tester'] }";
  await minion.bed.write('/srv/gems/tiny.gemspec', spec);
  await minion.bed.write('/etc/gemrc', 'install: --local\n');
  await minion.bed.sh('cd /srv/gems && gem build tiny.gemspec --output /tiny-1.5.gem && cp /tiny-1.5.gem /root');
  await expectAllConverge(minion, [['gem.installed', { name: 'tiny', version: '>= 1, < 2' }, { tiny: 'Installed' }]]);
  expect(await minion.call('gem.list', 'tiny')).toEqual({ tiny: ['1.5'] });
  expect(await minion.state('gem.installed', { name: 'tiny', version: '2.0' })).toMatchObject({ result: false });
  await expectAllConverge(minion, [['gem.removed', { name: 'tiny' }, { tiny: 'Removed' }]]);
});

test('uwsgi.stats reads the stats server', async () => {
  await minion.bed.start('app', ['uwsgi', '--master', '--workers=2', '--socket=/run/app', '--stats=127.0.0.1:5050']);
  const stats = () => minion.call('uwsgi.stats', '127.0.0.1:5050');
  await eventually(async () => expect(await stats()).toMatchObject({ workers: [{ id: 1 }, { id: 2 }] }));
  expect(await minion.failure('uwsgi.stats', '/run/nothing')).toContain('/run/nothing');
});
