import { beforeAll, describe, expect, test } from 'vitest';
import { useMasterless } from './bed/masterless.js';
import { expectConverges, expectRefused, expectSettled, version } from './expect-state.js';

const BUILD_RPMS = `
  package() {
    printf 'Name: %s\\nVersion: %s\\nRelease: 1\\n%b\\nSummary: x\\nLicense: MIT\\nBuildArch: noarch\\n' $1 $2 "\${4-}" >/tmp/spec
    printf '%%description\\nx\\n%%install\\nmkdir %%buildroot/etc; echo x >%%buildroot/etc/%s.conf\\n%%files\\n/etc/*\\n' $1 >>/tmp/spec
    rpmbuild -bb --quiet -D "_rpmdir $3" /tmp/spec
  }
  for version in 1.0 1.5 2.0; do package demo $version /repo; done
  package other 1.0 /repo 'Epoch: 1\\nProvides: capability'
  package member 1.0 /repo; package loose 3 /tmp; package base 1 /tmp
  rpm -i /tmp/noarch/base-*; mv /tmp/noarch/loose-* /tmp/loose.rpm
  echo '<comps><group><id>kit</id><name>Kit</name><packagelist><packagereq type="default">member</packagereq>
    <packagereq type="optional">demo</packagereq></packagelist></group></comps>' >/tmp/comps.xml
  createrepo_c -g /tmp/comps.xml /repo`;

const BUILD_PACMAN_PACKAGES = `
  package() {
    mkdir -p /tmp/$1$2/etc /repo; cd /tmp/$1$2; echo x >etc/$1.conf
    printf 'pkgname = %s\\npkgver = %s\\narch = any\\n%s\\n' $1 $2 "\${4-}" >.PKGINFO
    tar czf $3/$1-$2-any.pkg.tar.gz .PKGINFO etc
  }
  package demo 2.0-1 /repo; package other 1:1.0-1 /repo; package member 1.0-1 /repo 'group = kit'
  package demo 1.0-1 /tmp; package loose 3-1 /tmp; mv /tmp/loose-*.gz /tmp/loose.pkg.tar.gz
  repo-add /repo/demo.db.tar.gz /repo/*.pkg.tar.gz; mkdir -p /var/lib/pacman
  printf '[options]\\nSigLevel = Never\\n[demo]\\nServer = file:///repo\\n' >/etc/pacman.conf`;

describe.each([
  { provider: 'yumpkg', folder: '/etc/yum.repos.d', packages: ['dnf-plugins-core'] },
  { provider: 'zypperpkg', folder: '/etc/zypp/repos.d', packages: [] },
])('$provider', ({ provider, folder, packages }) => {
  const minion = useMasterless({ packages, systemd: false, config: `providers: {pkg: ${provider}}` });
  const repository = { name: 'demo', humanname: 'Demo', baseurl: 'file:///repo', gpgcheck: 0 };
  beforeAll(async () => {
    await minion.bed.sh(BUILD_RPMS);
    // Debian ships every plug-in in one package, and `local` would add a repository of its own.
    await minion.bed.write('/etc/dnf/plugins/local.conf', '[main]\nenabled=0\n[createrepo]\nenabled=0\n');
    await minion.bed.sh('touch /etc/dnf/plugins/versionlock.list');
  });

  test('adds a repository', async () => {
    await expectConverges(minion, 'pkgrepo.managed', repository, { repo: 'demo' });
    expect(await minion.bed.read(`${folder}/demo.repo`)).toBe(
      '[demo]\nbaseurl=file:///repo\ngpgcheck=0\nname=Demo\nenabled=1\n\n',
    );
  });

  test('installs, upgrades and downgrades', async () => {
    await expectConverges(minion, 'pkg.installed', { name: 'demo', version: '1.5' }, { demo: version('', '1.5-1') });
    await expectConverges(
      minion,
      'pkg.installed',
      { name: 'demo', version: '<1.5' },
      { demo: version('1.5-1', '1.0-1') },
    );
    expect(await minion.call('pkg.list_upgrades', 'refresh=False')).toEqual({ demo: '2.0-1' });
    const changes = { demo: version('1.0-1', '2.0-1'), other: version('', '1:1.0-1') };
    await expectConverges(minion, 'pkg.latest', { name: 'x', pkgs: ['demo', 'other'], refresh: false }, changes);
    await expectRefused(minion, 'pkg.installed', { name: 'nope', refresh: false }, 'nope');
    expect(await minion.call('pkg.owner', '/etc/demo.conf', '/etc/passwd')).toEqual({
      '/etc/demo.conf': 'demo',
      '/etc/passwd': '',
    });
    expect(await minion.call('pkg.info_installed', 'other')).toMatchObject({ other: { epoch: '1', release: '1' } });
  });

  test('holds', async () => {
    await minion.call('pkg.install', 'demo', 'version=1.0-1');
    await minion.call('pkg.hold', 'demo');
    expect(await minion.call('pkg.list_holds')).toEqual(['demo']);
    expect(await minion.call('pkg.upgrade', 'refresh=False')).toEqual({});
    const args = { name: 'demo', version: '1.5', update_holds: true, hold: true, refresh: false };
    await expectConverges(minion, 'pkg.installed', args, { demo: version('1.0-1', '1.5-1') });
    await minion.call('pkg.unhold', 'demo');
    await expectConverges(minion, 'pkg.uptodate', { name: 'all' }, { demo: version('1.5-1', '2.0-1') });
  });

  test('installs a file, and removes', async () => {
    const args = { name: 'x', sources: [{ loose: '/tmp/loose.rpm' }], skip_verify: true };
    await expectConverges(minion, 'pkg.installed', args, { loose: version('', '3-1') });
    await expectConverges(
      minion,
      'pkg.purged',
      { name: 'x', pkgs: ['demo', 'other'] },
      { demo: version('2.0-1', ''), other: version('1:1.0-1', '') },
    );
  });

  test('sees a change that a command makes in the middle of a run', async () => {
    const results = await minion.apply(
      'a: {pkg.removed: [name: demo]}\nb: {cmd.run: [name: rpm -i /repo/noarch/demo-1.0*]}\nc: {pkg.removed: [name: demo]}',
    );
    expect(results.c?.changes).toEqual({ demo: version('1.0-1', '') });
  });

  test('installs by group with dnf, and by capability with zypper', async () => {
    if (provider === 'yumpkg')
      await expectConverges(minion, 'pkg.group_installed', { name: 'kit' }, { member: version('', '1.0-1') });
    else
      await expectConverges(
        minion,
        'pkg.installed',
        { name: 'capability', resolve_capabilities: true },
        { other: version('', '1:1.0-1') },
      );
  });

  test('disables and removes the repository', async () => {
    await expectConverges(minion, 'pkgrepo.managed', { ...repository, enabled: false }, { enabled: expect.anything() });
    await expectConverges(minion, 'pkgrepo.absent', { name: 'demo' }, { repo: 'demo' });
    expect(await minion.bed.sh(`ls ${folder}`)).toBe('');
  });
});

describe('pacmanpkg', () => {
  const minion = useMasterless({ systemd: false, config: 'grains: {os_family: Arch}' });
  beforeAll(() => minion.bed.sh(BUILD_PACMAN_PACKAGES));

  test('installs, upgrades and removes', async () => {
    await expectConverges(minion, 'pkg.installed', { name: 'other' }, { other: version('', '1:1.0-1') });
    const sources = [{ demo: '/tmp/demo-1.0-1-any.pkg.tar.gz' }];
    await expectConverges(minion, 'pkg.installed', { name: 'x', sources }, { demo: version('', '1.0-1') });
    expect(await minion.call('pkg.list_upgrades')).toEqual({ demo: '2.0-1' });
    await expectConverges(minion, 'pkg.latest', { name: 'demo' }, { demo: version('1.0-1', '2.0-1') });
    await expectSettled(minion, 'pkg.uptodate', { name: 'all' });
    await expectConverges(minion, 'pkg.group_installed', { name: 'kit' }, { member: version('', '1.0-1') });
    expect(await minion.call('pkg.owner', '/etc/demo.conf')).toBe('demo');
    await expectConverges(minion, 'pkg.removed', { name: 'demo' }, { demo: version('2.0-1', '') });
    await expectRefused(minion, 'pkg.installed', { name: 'nope' }, 'target not found');
    await expectRefused(minion, 'pkg.held', { name: 'other' }, 'has no holds');
  });
});
