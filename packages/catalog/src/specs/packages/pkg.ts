import { p } from '../../params.js';
import { defineSpecs } from '../../spec.js';
import { ignoreEpoch, normalize, packageOptions, pkgs, sources, version } from './options.js';

const names = p.rest('The names of packages.');
const name = p.string('A package, or several with commas between.').optional();
const group = p.string('A group of packages.');
const refreshFirst = p.bool('Refresh the lists of available packages first.');
const { fromrepo, skip_verify, downloadonly, ...otherOptions } = packageOptions;
const candidates = {
  names,
  refresh: refreshFirst.default(true),
  show_installed: p.bool('Give the version even when it is installed.').default(false),
  ...packageOptions,
};
const removal = { name, pkgs, ...packageOptions };

export default defineSpecs('pkg', {
  list_pkgs: {
    doc:
      'List the installed packages with their versions. The package manager follows the `os_family` grain, or ' +
      '`providers: {pkg: …}`. apt, dnf, zypper and pacman are tested against the real tools; yum and apk only ' +
      'against their documented interface.',
    params: {
      versions_as_list: p.bool('Give lists of versions, not text with commas.').default(false),
      removed: p.bool('apt: list instead what was removed and still has configuration files.').default(false),
      purge_desired: p.bool('apt: list instead what is installed and marked to be purged.').default(false),
      attr: p.unsupported('Use pkg.info_installed.'),
      use_context: p.bool('Reuse the last answer while the package database is unchanged.').default(true),
    },
  },
  version: {
    doc: 'Give the installed version of a package, or empty text. Several names, or a wildcard, give a dict.',
    params: {
      names,
      versions_as_list: p.bool('Give lists of versions, not text with commas.').default(false),
      ...packageOptions,
    },
  },
  latest_version: {
    doc: 'Give the version that an install would choose, or empty text if that is installed. Several names give a dict.',
    params: candidates,
  },
  available_version: { doc: 'Another name of pkg.latest_version.', params: candidates },
  upgrade_available: {
    doc: 'Tell whether a newer version of a package can be installed.',
    params: { name: p.string('A package.'), refresh: refreshFirst.default(true), ...packageOptions },
  },
  version_cmp: {
    doc: "Compare two versions by the package manager's rules: -1, 0 or 1.",
    light: true,
    params: {
      pkg1: p.string('A version.'),
      pkg2: p.string('Another version.'),
      ignore_epoch: p.bool('Leave the epochs out.').default(false),
    },
  },
  normalize_name: {
    doc: "Drop the host's own architecture from the end of a package's name.",
    light: true,
    params: { name: p.string('A package.') },
  },
  list_repo_pkgs: {
    doc: 'List the versions that the repositories offer, newest first.',
    params: {
      names: p.rest('Names or wildcards. With none, every package.'),
      refresh: refreshFirst.default(false),
      byrepo: p.unsupported('Ask for one repository at a time, with fromrepo.', false),
      ...packageOptions,
    },
  },
  list_upgrades: {
    doc: 'List the packages that an upgrade would change, with their new versions.',
    params: {
      refresh: refreshFirst.default(true),
      dist_upgrade: p.bool('apt: count upgrades that add or remove packages.').default(true),
      ...packageOptions,
    },
  },
  refresh_db: {
    doc: 'Refresh the lists of available packages.',
    params: {
      cache_valid_time: packageOptions.cache_valid_time,
      failhard: p.bool('apt: fail when any repository cannot be read.').default(false),
      ...(packageOptions as Omit<typeof packageOptions, 'cache_valid_time'>),
    },
  },
  install: {
    doc: 'Install packages, and give the old and new version of each that changed.',
    params: {
      name,
      refresh: refreshFirst.default(false),
      fromrepo,
      skip_verify,
      debconf: p.string('apt: a file of debconf answers to load first.').unsettable(),
      pkgs,
      sources,
      reinstall: p.bool('Install again what is already there.').default(false),
      downloadonly,
      ignore_epoch: ignoreEpoch,
      version,
      normalize,
      update_holds: p.bool('Change held packages too, and hold them again. apt always does.').default(false),
      saltenv: p.string('The environment of salt:// sources.').default('base'),
      ...otherOptions,
    },
  },
  remove: { doc: 'Remove packages, and give what changed.', params: removal },
  purge: { doc: 'Remove packages with their configuration files, and give what changed.', params: removal },
  upgrade: {
    doc: 'Upgrade every package, and give what changed.',
    params: {
      refresh: refreshFirst.default(true),
      dist_upgrade: p.bool('apt, zypper: add and remove packages where the upgrade needs it.').default(false),
      name: p.string('Upgrade only this package.').optional(),
      pkgs: p.any('Upgrade only these packages.').optional(),
      ...packageOptions,
    },
  },
  autoremove: {
    doc: 'apt: remove the dependencies that nothing needs any more.',
    params: {
      list_only: p.bool('List them, and remove nothing.').default(false),
      purge: p.bool('Remove their configuration files too.').default(false),
    },
  },
  hold: {
    doc: 'Keep packages at their versions. dnf and yum need their versionlock plug-in; pacman and apk have no holds.',
    params: { name, pkgs, sources },
  },
  unhold: { doc: 'Let held packages change again.', params: { name, pkgs, sources } },
  list_holds: { doc: 'List the names of the held packages.', params: {} },
  get_selections: {
    doc: 'apt: list packages by what dpkg is to do with them.',
    params: {
      pattern: p.string('Only the names that match this wildcard.').optional(),
      state: p.choice(['install', 'hold', 'deinstall', 'purge'], 'Only this selection.').optional(),
    },
  },
  owner: {
    doc: 'Name the package that a file belongs to, or give empty text. Several paths give a dict.',
    params: { paths: p.rest('Absolute paths.') },
  },
  file_list: { doc: 'List the files of installed packages.', params: { names } },
  file_dict: { doc: 'List the files of installed packages, by package.', params: { names } },
  show: {
    doc: 'apt: give the fields of each known version of packages. Of a description only the first line is given.',
    params: {
      names,
      filter: p.strings('The only fields to give, as a list or with commas.').default([]),
      refresh: p.bool('Fetch the package lists first.').default(false),
    },
  },
  info_installed: {
    doc: 'apt, dnf, yum, zypper: describe installed packages.',
    params: { names, failhard: p.bool('Fail when one of them is not installed.').default(true) },
  },
  group_info: { doc: 'dnf, yum, pacman: list the packages of a group by kind.', params: { name: group } },
  group_diff: { doc: "dnf, yum, pacman: tell which of a group's packages are installed.", params: { name: group } },
  group_install: {
    doc: "dnf, yum, pacman: install a group's mandatory and default packages.",
    params: {
      name: group,
      skip: p.strings('Default packages to leave out.').default([]),
      include: p.strings('Optional packages to install too.').default([]),
      ...packageOptions,
    },
  },
});
