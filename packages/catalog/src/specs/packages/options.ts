import { type Args, p } from '../../params.js';

/** What any call to a package manager may take. As in Salt, an option for another manager has no effect. */
export const packageOptions = {
  fromrepo: p.string('Take packages from this repository; with apt, from this release.').unsettable(),
  repo: p.string('An older name of `fromrepo`.').unsettable(),
  skip_verify: p.bool('Accept packages that are not signed by a trusted key.').default(false),
  downloadonly: p.bool('Fetch the packages into the cache, and install nothing.').default(false),
  download_only: p.bool('Another name of `downloadonly`.').default(false),
  env: p.dict('Environment variables for the package manager.').unsettable(),
  cache_valid_time: p.number('apt: skip a refresh when the last is less than this many seconds old.').default(0),
  install_recommends: p.bool('apt: whether recommended packages are installed too.').default(true),
  only_upgrade: p.bool('apt: upgrade what is installed, and add nothing.').default(false),
  force_conf_new: p.bool("apt: replace changed configuration files with the package's.").default(false),
  force_yes: p.bool('apt: go on where apt would stop to protect the system.').default(false),
  allow_downgrades: p.bool('apt: let an upgrade go to an older version.').default(false),
  enablerepo: p.strings('dnf, yum: repositories to use although they are disabled.').unsettable(),
  disablerepo: p.strings('dnf, yum: repositories to leave out.').unsettable(),
  disableexcludes: p.string('dnf, yum: ignore the excludes of `main`, a repository or `all`.').unsettable(),
  setopt: p.strings('dnf, yum: settings to override, as `key=value`.').unsettable(),
  no_recommends: p.bool('zypper: leave out recommended packages.').default(false),
  novendorchange: p.bool('zypper: keep the vendor of each package in a distribution upgrade.').default(false),
  gpgautoimport: p.bool('zypper: trust the new signing keys that a refresh meets.').default(false),
  resolve_capabilities: p.bool('zypper: a name may be something that a package provides.').default(false),
  sysupgrade: p.bool('pacman: upgrade everything while installing. By default, only after a refresh.').optional(),
  root: p.unsupported('Only the packages of the running system are managed.'),
  diff_attr: p.unsupported('Changes list versions only.'),
};

export type PackageOptions = Args<typeof packageOptions>;

export const pkgs = p.any('Packages to use in place of `name`: a list of names, or of `name: version`.').optional();

export const sources = p
  .any('Package files to use in place of `name`: a list of `name: source`, each a path, salt:// or http(s) URL.')
  .optional();

export const version = p
  .string('A version, a wildcard such as `1.2*`, or comparisons such as `>=1.2,<2`.')
  .unsettable();

export const ignoreEpoch = p
  .bool('Compare versions without their epochs. By default, only when the wanted version has none.')
  .optional();

export const normalize = p.bool("Drop the host's own architecture from the end of each name.").default(true);
