// Wraps the executable in a .deb and an .rpm, with the units and configs from packaging/.
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { manifest, root, write } from '../workspace.mjs';

const PACKAGING = path.join(root, 'packaging');
/** Salt's own packages, which install the same commands. */
const CONFLICTS = [
  'salt',
  'salt-common',
  'salt-master',
  'salt-minion',
  'salt-api',
  'salt-ssh',
  'salt-syndic',
  'salt-cloud',
];
const CONFIGS = ['/etc/salt/master', '/etc/salt/minion'];
const SUMMARY = 'Configuration management and remote execution, compatible with Salt';
const DESCRIPTION = 'The salt-ts master, minion and commands in one executable that needs no Node or Python.';

const text = (name) => fs.readFileSync(path.join(PACKAGING, name), 'utf8');

function nodeLicense() {
  const places = [
    path.join(path.dirname(process.execPath), '../LICENSE'),
    '/usr/share/doc/nodejs/LICENSE',
    '/usr/share/doc/nodejs/copyright',
  ];
  const found = places.find(fs.existsSync);
  if (!found) throw new Error(`Node's licence must ship with its binary, and is in none of ${places.join(', ')}`);
  return found;
}

/** Lays out what both packages install, and gives the paths of its files. */
function stage(tree, executable, commands) {
  const put = (target, from, mode = 0o644) => write(path.join(tree, target), fs.readFileSync(from), mode);
  put('/usr/lib/salt-ts/salt-ts', executable, 0o755);
  fs.mkdirSync(path.join(tree, 'usr/bin'), { recursive: true });
  for (const name of commands) fs.symlinkSync('../lib/salt-ts/salt-ts', path.join(tree, 'usr/bin', name));
  for (const config of CONFIGS) put(config, path.join(PACKAGING, path.basename(config)), 0o640);
  for (const unit of fs.readdirSync(PACKAGING).filter((name) => name.endsWith('.service'))) {
    put(`/usr/lib/systemd/system/${unit}`, path.join(PACKAGING, unit));
  }
  put('/usr/share/doc/salt-ts/copyright', path.join(root, 'LICENSE'));
  put('/usr/share/doc/salt-ts/THIRD-PARTY-LICENSES', path.join(root, 'dist/THIRD-PARTY-LICENSES'));
  put('/usr/share/doc/salt-ts/NODE-LICENSE', nodeLicense());
  const files = fs
    .readdirSync(tree, { recursive: true, encoding: 'utf8' })
    .filter((name) => !fs.lstatSync(path.join(tree, name)).isDirectory());
  for (const folder of ['master.d', 'minion.d']) fs.mkdirSync(path.join(tree, 'etc/salt', folder));
  return files.map((name) => `/${name}`);
}

function buildRpm(tree, files, out, work) {
  const listed = files.map((file) => (CONFIGS.includes(file) ? `%config(noreplace) ${file}` : file));
  const spec = `Name: salt-ts
Version: ${manifest.version}
Release: 1
Summary: ${SUMMARY}
License: Apache-2.0
Conflicts: ${CONFLICTS.join(', ')}
# Stripping would cut the bundle out of the executable.
%define __os_install_post %{nil}
%define _build_id_links none
%define _binary_payload w6.gzdio
%description
${DESCRIPTION}
%install
cp -a '${tree}/.' %{buildroot}
%post
${text('after-install.sh')}
%preun
[ "$1" = 0 ] || exit 0
${text('before-remove.sh')}
%postun
[ "$1" = 0 ] || exit 0
${text('after-rpm-removal.sh')}
%files
%dir /usr/lib/salt-ts
%dir /etc/salt/master.d
%dir /etc/salt/minion.d
${listed.join('\n')}
`;
  write(path.join(work, 'salt-ts.spec'), spec);
  const defines = [
    `_topdir ${work}/rpm`,
    `_dbpath ${work}/rpmdb`,
    `_rpmdir ${out}`,
    '_rpmfilename %%{NAME}-%%{VERSION}-%%{RELEASE}.%%{ARCH}.rpm',
  ];
  execFileSync('rpmbuild', ['-bb', ...defines.flatMap((one) => ['--define', one]), path.join(work, 'salt-ts.spec')], {
    stdio: 'pipe',
  });
}

function buildDeb(tree, out) {
  const control = `Package: salt-ts
Version: ${manifest.version}
Architecture: ${process.arch === 'x64' ? 'amd64' : process.arch}
Maintainer: The salt-ts project
Section: admin
Priority: optional
Depends: libc6 (>= 2.28), libstdc++6, libgcc-s1 | libgcc1
Conflicts: ${CONFLICTS.join(', ')}
Replaces: ${CONFLICTS.join(', ')}
Description: ${SUMMARY}
 ${DESCRIPTION}
`;
  write(path.join(tree, 'DEBIAN/control'), control);
  write(path.join(tree, 'DEBIAN/conffiles'), `${CONFIGS.join('\n')}\n`);
  write(
    path.join(tree, 'DEBIAN/postinst'),
    `#!/bin/sh\n[ "$1" = configure ] || exit 0\n${text('after-install.sh')}`,
    0o755,
  );
  write(path.join(tree, 'DEBIAN/prerm'), `#!/bin/sh\n[ "$1" = remove ] || exit 0\n${text('before-remove.sh')}`, 0o755);
  execFileSync('dpkg-deb', ['--root-owner-group', '-Zgzip', '-z6', '--build', tree, out], { stdio: 'pipe' });
}

export function buildOsPackages(out, work, commands) {
  const tree = path.join(work, 'tree');
  const files = stage(tree, path.join(out, 'salt-ts'), commands);
  // The .deb goes last, since it adds its control files to the tree.
  const builders = { rpmbuild: () => buildRpm(tree, files, out, work), 'dpkg-deb': () => buildDeb(tree, out) };
  for (const [tool, run] of Object.entries(builders)) {
    if (spawnSync(tool, ['--version']).error) console.error(`${tool} is not installed, so its package was not built`);
    else run();
  }
}
