import { type Args, p } from '../../params.js';
import { defineSpecs } from '../../spec.js';

const dropped = (saltDefault: false | null = null) => p.unsupported('pip no longer has this option.', saltDefault);
const flag = (doc: string) => p.bool(doc).default(false);

const pkgs = p.strings('Requirements such as `django >= 4, < 5`, paths or URLs.').optional();
const requirements = p.strings('Requirements files: paths or salt:// URLs.').optional();
const bin_env = p.string('A virtualenv, or the path of a pip or Python.').unsettable();
const user = p.string('The user to run as.').unsettable();
const cwd = p.string('The folder to run in.').unsettable();
export const use_vt = p.unsupported('Output is not streamed through a terminal.', false);
const saltenv = p.string('The environment of salt:// files.').default('base');
const env_vars = p.dict('Environment variables.').unsettable();
const place = { bin_env, user, cwd };
const transfer = {
  log: p.string("A file for pip's full log.").unsettable(),
  proxy: p.string('The proxy, as a URL.').unsettable(),
  timeout: p.number('Seconds to wait for a server.').unsettable(),
};

const head = {
  pkgs,
  requirements,
  bin_env,
  use_wheel: flag('Has no effect: pip prefers wheels.'),
  no_use_wheel: flag('Build every package from source.'),
  ...transfer,
  editable: p.strings('Projects to install in development mode.').unsettable(),
  find_links: p.strings('Folders or pages that hold packages.').unsettable(),
  index_url: p.string('The package index.').unsettable(),
  extra_index_url: p.string('A further index.').unsettable(),
  no_index: flag('Use no index.'),
  mirrors: dropped(),
  build: dropped(),
  target: p.string('The folder to install into.').unsettable(),
  download: dropped(),
  download_cache: p.string('The older name of `cache_dir`.').unsettable(),
  source: p.string('The folder that editable projects are checked out in.').unsettable(),
  upgrade: flag('Move to the newest version that fits.'),
  force_reinstall: flag('Install again what is installed.'),
  ignore_installed: flag('Install over what is there, without removing it.'),
  exists_action: p
    .choice(['s', 'i', 'w', 'b'], 'For a path that exists: switch, ignore, wipe or back up.')
    .unsettable(),
  no_deps: flag('Leave dependencies out.'),
  no_install: dropped(false),
  no_download: dropped(false),
  global_options: p.strings('Options for setup.py.').unsettable(),
  install_options: p.strings('Options for `setup.py install`, before pip 23.1.').unsettable(),
  user,
  cwd,
  pre_releases: flag('Accept pre-releases.'),
  cert: p.string('A bundle of certificate authorities.').unsettable(),
  allow_all_external: dropped(false),
  allow_external: dropped(),
  allow_unverified: dropped(),
  process_dependency_links: dropped(false),
};
const tail = {
  env_vars,
  use_vt,
  trusted_host: p.strings('Hosts to trust without valid HTTPS.').unsettable(),
  no_cache_dir: flag('Use no cache.'),
  extra_args: p.list('More options for pip: words, or dicts of an option and its value.').unsettable(),
  cache_dir: p.string("The folder of pip's cache.").unsettable(),
  no_binary: p.strings('Packages to build from source, or `:all:`.').unsettable(),
  disable_version_check: flag('Has no effect: pip is never asked to look for its own updates.'),
};

export type PipOptions = Partial<Args<typeof head & typeof tail>>;

const prefix = p.string('Only the packages whose names start so.').default('');

export default defineSpecs('pip', {
  install: { doc: 'Install Python packages, and give what pip printed.', params: { ...head, saltenv, ...tail } },
  uninstall: {
    doc: 'Remove packages, and give what pip printed.',
    params: { pkgs, requirements, bin_env, ...transfer, user, cwd, saltenv, use_vt },
  },
  freeze: { doc: 'List the installed packages as requirements.', params: { ...place, use_vt, env_vars } },
  list: { doc: 'Give the version of each installed package.', params: { prefix, ...place, env_vars } },
  version: { doc: "Give pip's version.", params: { bin_env, cwd, user } },
  is_installed: {
    doc: 'Tell whether a package is installed.',
    params: { pkgname: p.string('The package.'), ...place },
  },
  list_upgrades: { doc: 'Give the newest version of each outdated package.', params: place },
  upgrade_available: {
    doc: 'Tell whether a package is outdated.',
    params: { pkg: p.string('The package.'), ...place },
  },
  upgrade: { doc: 'Upgrade every outdated package.', params: { ...place, use_vt } },
});

export const pipStateSpecs = defineSpecs('pip', {
  installed: {
    doc: 'Keep Python packages installed.',
    params: {
      name: p.string('A requirement. Not used when `pkgs`, `requirements` or `editable` is given.'),
      ...head,
      ...tail,
      pip_bin: p.string('The older name of `bin_env`.').optional(),
      repo: p.unsupported('Give the URL as the name, with #egg=.'),
    },
  },
  removed: {
    doc: 'Keep a package removed.',
    params: { name: p.string('The package.'), requirements, bin_env, ...transfer, user, cwd, use_vt },
  },
  uptodate: {
    doc: 'Keep every package at its newest version.',
    params: { name: p.string('Any name.'), ...place, use_vt },
  },
});

/** What `virtualenv.managed` hands on to pip. */
export const virtualenvPipParams = {
  requirements,
  cwd,
  env_vars,
  use_wheel: head.use_wheel,
  no_use_wheel: head.no_use_wheel,
  index_url: head.index_url,
  extra_index_url: head.extra_index_url,
  pre_releases: head.pre_releases,
  no_deps: head.no_deps,
  proxy: head.proxy,
  no_binary: tail.no_binary,
  process_dependency_links: head.process_dependency_links,
  pip_pkgs: pkgs,
  pip_upgrade: head.upgrade,
  pip_download: head.download,
  pip_download_cache: head.download_cache,
  pip_exists_action: head.exists_action,
  pip_ignore_installed: head.ignore_installed,
  pip_no_cache_dir: tail.no_cache_dir,
  pip_cache_dir: tail.cache_dir,
};
