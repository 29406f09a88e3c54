import { beforeAll, expect, test } from 'vitest';
import { useMasterless } from './bed/masterless.js';
import { expectConverges, expectRefused, expectSettled, version } from './expect-state.js';
import { eventually } from '../support/sandbox.js';

const minion = useMasterless({ packages: ['gnupg', 'debconf-utils'] });
const REPOSITORY = 'deb [signed-by=/etc/apt/keyrings/demo.gpg] file:/repo ./';
const LIST = '/etc/apt/sources.list.d/demo.list';

beforeAll(() =>
  minion.bed.sh(`
    package() {
      mkdir -p /tmp/$1$2/{DEBIAN,etc} /repo /srv/salt; cd /tmp/$1$2
      echo x >etc/$1.conf; echo /etc/$1.conf >DEBIAN/conffiles
      printf 'Package: %s\\nVersion: %s\\nArchitecture: all\\nMaintainer: a <a@b>\\nDescription: demo\\n' $1 $2 >DEBIAN/control
      dpkg-deb -b . $3
    }
    for version in 1.0-1 1.5-1 2.0-1; do package demo $version /repo; done
    package other 1:1.0-1 /repo
    package loose 3-1 /srv/salt/loose.deb
    mkdir -p /tmp/faulty1/DEBIAN; printf '#!/bin/sh\\necho no licence; exit 1\\n' >/tmp/faulty1/DEBIAN/postinst
    chmod +x /tmp/faulty1/DEBIAN/postinst; package faulty 1 /repo
    cd /repo; apt-ftparchive packages . >Packages; apt-ftparchive release . >/tmp/Release
    gpg --batch --passphrase '' --quick-generate-key demo ed25519
    gpg --clearsign -o InRelease /tmp/Release; gpg --armor --export >/srv/salt/demo.asc`),
);

test('adds a signed repository, with its key', async () => {
  const args = { name: REPOSITORY, file: LIST, key_url: 'salt://demo.asc', aptkey: false };
  await expectConverges(minion, 'pkgrepo.managed', args, { repo: REPOSITORY });
  expect(await minion.bed.read(LIST)).toBe(`${REPOSITORY} \n`);
  expect(await minion.call('pkg.list_repo_pkgs', 'demo')).toEqual({ demo: ['2.0-1', '1.5-1', '1.0-1'] });
});

test.each(['downloadonly', 'download_only'])('%s succeeds, and installs nothing', async (argument) => {
  expect(await minion.state('pkg.installed', { name: 'demo', [argument]: true })).toMatchObject({ result: true });
  expect(await minion.call('pkg.version', 'demo')).toBe('');
});

test('installs the version that a pin, a wildcard or a comparison asks for', async () => {
  await expectConverges(minion, 'pkg.installed', { name: 'demo', version: '1.0-1' }, { demo: version('', '1.0-1') });
  await expectConverges(minion, 'pkg.installed', { name: 'demo', version: '2*' }, { demo: version('1.0-1', '2.0-1') });
  await expectSettled(minion, 'pkg.installed', { name: 'demo', version: '1.0-1', allow_updates: true });
  await expectConverges(
    minion,
    'pkg.installed',
    { name: 'x', pkgs: [{ demo: '<2' }] },
    { demo: version('2.0-1', '1.5-1') },
  );
  await expectRefused(minion, 'pkg.installed', { name: 'demo', version: '9' }, 'on offer: 2.0-1, 1.5-1, 1.0-1');
  expect(await minion.call('pkg.version', 'demo', 'other')).toEqual({ demo: '1.5-1', other: '' });
  expect(await minion.call('pkg.latest_version', 'demo', 'nope')).toEqual({ demo: '2.0-1', nope: '' });
  expect(await minion.call('pkg.owner', '/etc/demo.conf')).toBe('demo');
  expect(await minion.call('pkg.file_list', 'demo')).toEqual({ errors: [], files: ['/.', '/etc', '/etc/demo.conf'] });
  const all = { Architecture: 'all' };
  expect(await minion.call('pkg.show', 'dem*', 'nope', 'filter=architecture,nothing')).toEqual({
    demo: { '2.0-1': all, '1.5-1': all, '1.0-1': all },
  });
  expect(await minion.call('pkg.show', 'nope')).toEqual({});
  expect(await minion.call('pkg.info_installed', 'demo')).toMatchObject({
    demo: { version: '1.5-1', architecture: 'all' },
  });
});

test('a hold keeps a package out of upgrades, but not from its own state', async () => {
  await expectConverges(minion, 'pkg.installed', { name: 'demo', hold: true }, { demo: version('install', 'hold') });
  await expectSettled(minion, 'pkg.uptodate', { name: 'all' });
  await expectConverges(
    minion,
    'pkg.installed',
    { name: 'demo', version: '1.0-1' },
    { demo: version('1.5-1', '1.0-1') },
  );
  expect(await minion.call('pkg.get_selections', 'state=hold')).toEqual({ hold: ['demo'] });
  expect(await minion.state('pkg.unheld', { name: 'demo' })).toMatchObject({
    changes: { demo: { changes: version('hold', 'install') } },
  });
  await expectConverges(minion, 'pkg.uptodate', { name: 'all' }, { demo: version('1.0-1', '2.0-1') });
});

test('a package that is installed and held at once reports both', async () => {
  expect(await minion.state('pkg.installed', { name: 'strace', hold: true })).toMatchObject({
    changes: { strace: { old: 'install', new: expect.stringMatching(/^\d.*\nhold$/) } },
  });
  await minion.bed.sh('apt-get purge -qy --allow-change-held-packages strace');
});

test('installs the latest, from a file, and by function', async () => {
  await expectConverges(
    minion,
    'pkg.latest',
    { name: 'x', pkgs: ['demo', 'other'] },
    { other: version('', '1:1.0-1') },
  );
  await expectSettled(minion, 'pkg.installed', { name: 'other', version: '1.0-1' });
  await expectSettled(minion, 'pkg.installed', { name: 'x', pkgs: [] });
  await expectConverges(
    minion,
    'pkg.installed',
    { name: 'x', sources: [{ loose: 'salt://loose.deb' }] },
    { loose: version('', '3-1') },
  );
  expect(await minion.call('pkg.install', 'hello')).toEqual({ hello: version('', expect.any(String)) });
});

test('removes, and purges what a removal leaves', async () => {
  await expectSettled(minion, 'pkg.removed', { name: 'demo', version: '1.0-1' });
  await expectConverges(minion, 'pkg.removed', { name: 'demo' }, { demo: version('2.0-1', '') });
  const changes = { removed: { demo: version('2.0-1', '') }, installed: { loose: version('3-1', '') } };
  await expectConverges(minion, 'pkg.purged', { name: 'x', pkgs: ['demo', 'loose'] }, changes);
  expect(await minion.bed.sh('ls /etc/demo.conf 2>&1 || :')).toContain('No such file');
});

test('a package whose script fails is not installed, and can be removed', async () => {
  await expectRefused(minion, 'pkg.installed', { name: 'faulty' }, 'no licence');
  await expectConverges(minion, 'pkg.removed', { name: 'faulty' }, { faulty: version('1', '') });
});

test.each([
  ['--purge', 'cannot start with "-"'],
  ['other-', 'removal'],
  ['dem.', 'Unable to locate'],
  ['demo; touch /tmp/ran', 'Unable to locate'],
])('the name %s installs, removes and runs nothing', async (name, why) => {
  await expectRefused(minion, 'pkg.installed', { name, refresh: false }, why);
  expect(await minion.bed.sh('ls /tmp/ran /etc/{demo,other}.conf 2>/dev/null || :')).toBe('/etc/other.conf');
});

test('a run refreshes once, and asks for the package list again only after a change', async () => {
  for (const tool of ['dpkg-query', 'apt-get']) {
    await minion.bed.write(
      `/usr/local/sbin/${tool}`,
      `#!/bin/sh\necho ${tool} "$*" >>/tmp/calls\nexec /usr/bin/${tool} "$@"\n`,
    );
  }
  await minion.bed.sh('chmod +x /usr/local/sbin/*');
  const present =
    'a: {pkg.installed: [name: bash]}\nb: {pkg.installed: [name: other]}\nc: {pkg.removed: [name: demo]}\n';
  await minion.apply(present);
  expect(await minion.bed.sh('cut -d" " -f1 /tmp/calls; rm /tmp/calls')).toBe('dpkg-query');

  const results = await minion.apply(
    `${present}d: {cmd.run: [name: dpkg -r other]}\ne: {pkg.installed: [name: other]}\nf: {pkg.installed: [name: demo]}`,
  );
  expect(results.e?.changes).toEqual({ other: version('', '1:1.0-1') });
  expect(await minion.bed.sh('grep -c " update" /tmp/calls; rm /usr/local/sbin/{apt-get,dpkg-query}')).toBe('1');
});

test('waits for the lock of another apt', async () => {
  const hold =
    "import fcntl, time; f = open('/var/lib/dpkg/lock-frontend', 'w'); fcntl.lockf(f, fcntl.LOCK_EX); open('/tmp/locked', 'w'); time.sleep(3)";
  await minion.bed.start('locker', ['python3', '-c', hold]);
  await eventually(() => minion.bed.read('/tmp/locked'));
  expect(await minion.call('pkg.remove', 'demo')).toEqual({ demo: version('2.0-1', '') });
});

test('removes a repository, and its file with it', async () => {
  await expectConverges(minion, 'pkgrepo.absent', { name: REPOSITORY }, { repo: REPOSITORY });
  expect(await minion.bed.sh('ls /etc/apt/sources.list.d')).toBe('');
});

test('answers debconf, and hides passwords', async () => {
  const data = { 'demo/ok': { type: 'boolean', value: true }, 'demo/secret': { type: 'password', value: 'a b' } };
  await expectConverges(
    minion,
    'debconf.set',
    { name: 'demo', data },
    { 'demo/ok': 'true', 'demo/secret': '(password hidden)' },
  );
  await minion.bed.write('/srv/salt/answers', 'demo demo/name string {{ who }}\n');
  await minion.state('debconf.set_file', {
    name: 'x',
    source: 'salt://answers',
    template: 'jinja',
    context: { who: 'me' },
  });
  expect(await minion.call('debconf.show', 'demo')).toContainEqual(['demo/name', 'string', 'me']);
});

test('manages alternatives', async () => {
  for (const [path, priority] of [
    ['/bin/true', 10],
    ['/bin/false', 5],
  ]) {
    const args = { name: 'pick', link: '/usr/bin/pick', path, priority };
    await expectConverges(minion, 'alternatives.install', args, args);
  }
  await expectConverges(minion, 'alternatives.set', { name: 'pick', path: '/bin/false' }, { path: '/bin/false' });
  await expectConverges(
    minion,
    'alternatives.auto',
    { name: 'pick' },
    { result: expect.stringContaining('/bin/true') },
  );
  await expectConverges(minion, 'alternatives.remove', { name: 'pick', path: '/bin/true' }, { path: '/bin/false' });
  expect(await minion.call('alternatives.show_link', 'pick')).toBe('/usr/bin/pick');
});

test("a provider's own name works only where it is the provider", async () => {
  expect(await minion.call('aptpkg.version', 'other')).toBe('1:1.0-1');
  await minion.configure('grains: {os_family: RedHat}');
  expect(await minion.failure('aptpkg.version', 'other')).toContain(
    'uses yumpkg, because its os_family grain is RedHat',
  );
});
