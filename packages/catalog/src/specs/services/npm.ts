import { p } from '../../params.js';
import { defineSpecs } from '../../spec.js';

const pkg = p.string('A package such as `left-pad@1.3.0`, a path or a URL.');
const pkgs = p.strings('Several packages.').unsettable();
const dir = p.string("The project's folder. Without it, packages are global.").unsettable();
const user = p.string('The user to run as.').unsettable();
const registry = p.string('The registry.').unsettable();
const env = p.any('Environment variables: a dict, or a list of dicts.').optional();
const silent = p.bool('Leave out warnings.').default(true);
const force = p.bool('npm empties its cache only when this is set.').default(false);

export default defineSpecs('npm', {
  install: {
    doc: "Install packages, or a project's dependencies, and give npm's report.",
    params: {
      pkg: pkg.optional(),
      pkgs,
      dir,
      runas: user,
      registry,
      env,
      dry_run: p.bool('Only report.').default(false),
      silent,
    },
  },
  uninstall: { doc: 'Remove a package.', params: { pkg, dir, runas: user, env } },
  list: {
    doc: 'Describe the installed packages.',
    params: { pkg: pkg.optional(), dir, runas: user, env, depth: p.int('Levels of dependencies to show.').optional() },
  },
  cache_path: { doc: "Give the folder of npm's cache.", params: { runas: user, env } },
  cache_clean: {
    doc: "Empty npm's cache.",
    params: { path: p.unsupported('npm can only empty its whole cache.'), runas: user, env, force },
  },
});

export const npmStateSpecs = defineSpecs('npm', {
  installed: {
    doc: 'Keep packages installed.',
    params: {
      name: pkg,
      pkgs,
      dir,
      user,
      force_reinstall: p.bool('Install on every run.').default(false),
      registry,
      env,
    },
  },
  removed: { doc: 'Keep a package removed.', params: { name: pkg, dir, user } },
  bootstrap: {
    doc: "Keep the dependencies in a project's package.json installed.",
    params: { name: p.string("The project's folder."), user, silent },
  },
});
