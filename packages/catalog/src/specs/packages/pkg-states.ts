import { p } from '../../params.js';
import { defineSpecs } from '../../spec.js';
import { ignoreEpoch, normalize, packageOptions, pkgs, sources, version } from './options.js';

const name = p.string('The package, unless `pkgs` is given.');
const refresh = p
  .bool('Refresh the lists of available packages. By default, once a run, when they are first needed.')
  .optional();
const updateHolds = p.bool('Change held packages too, and hold them again. apt always does.').default(false);
const { fromrepo, skip_verify, ...otherOptions } = packageOptions;
const removal = { name, version, pkgs, normalize, ignore_epoch: ignoreEpoch, ...packageOptions };

export default defineSpecs('pkg', {
  installed: {
    doc: 'Keep packages installed, at the given versions if any. A version may also be `latest`.',
    params: {
      name,
      version,
      refresh,
      fromrepo,
      skip_verify,
      skip_suggestions: p.bool('Has no effect: the package manager itself reports an unknown name.').default(false),
      pkgs,
      sources,
      allow_updates: p.bool('Accept a version that is newer than the one given.').default(false),
      pkg_verify: p.unsupported('Check the files in `unless`, and set `reinstall`.', false),
      normalize,
      ignore_epoch: ignoreEpoch,
      reinstall: p.bool('Install again what is already there.').default(false),
      update_holds: updateHolds,
      hold: p.bool('Hold the packages at their versions, or release them.').optional(),
      debconf: p.string('apt: a file of debconf answers to load before installing.').unsettable(),
      ...otherOptions,
    },
  },
  latest: {
    doc: 'Keep packages at the newest version that the repositories offer.',
    params: {
      name,
      refresh,
      fromrepo,
      skip_verify,
      pkgs: p.any('A list of packages to use in place of `name`.').optional(),
      watch_flags: p.unsupported('USE flags belong to Portage, which is not supported.', true),
      update_holds: updateHolds,
      ...otherOptions,
    },
  },
  removed: { doc: 'Keep packages off the host. With a version, only when that one is installed.', params: removal },
  purged: { doc: 'Keep packages off the host, with their configuration files.', params: removal },
  uptodate: {
    doc: 'Keep every package upgraded.',
    params: {
      name: p.string('Any name.'),
      refresh: p.bool('Refresh the lists of available packages first.').default(false),
      pkgs: p.any('Upgrade only these packages.').optional(),
      dist_upgrade: p.bool('apt, zypper: add and remove packages where the upgrade needs it.').default(false),
      ...packageOptions,
    },
  },
  group_installed: {
    doc: 'dnf, yum, pacman: keep the mandatory and default packages of a group installed.',
    params: {
      name: p.string('The group.'),
      skip: p.strings('Default packages to leave out.').default([]),
      include: p.strings('Optional packages to install too.').default([]),
      ...packageOptions,
    },
  },
  held: {
    doc: 'Keep packages held at their installed versions.',
    params: {
      name,
      version: p.unsupported('Use pkg.installed with `version` and `hold`.'),
      pkgs,
      replace: p.bool('Release every other held package.').default(false),
    },
  },
  unheld: {
    doc: 'Keep packages free of holds.',
    params: {
      name,
      version: p.unsupported('A hold is released whatever its version.'),
      pkgs,
      all: p.bool('Release every held package.').default(false),
    },
  },
});
