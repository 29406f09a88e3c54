import { str } from '@salt-ts/core/internal';
import type { Context } from '../context.js';
import { implementFunctions } from '../functions.js';
import specs from '../specs/data/cp.js';

export default implementFunctions(specs, {
  list_master: (context, { saltenv, prefix }) => context.files.listFiles(environment(context, saltenv), prefix),
  list_master_dirs: (context, { saltenv, prefix }) => context.files.listDirs(environment(context, saltenv), prefix),
  list_master_symlinks: (context, { saltenv, prefix }) =>
    context.files.listSymlinks(environment(context, saltenv), prefix),
  async list_states(context, { saltenv }) {
    const paths = (await context.files.listFiles(environment(context, saltenv))).filter((path) =>
      path.endsWith('.sls'),
    );
    return [...new Set(paths.map((path) => path.replace(/(?:\/init)?\.sls$/, '').replaceAll('/', '.')))].sort();
  },
});

function environment({ opts }: Context, saltenv: string | undefined): string {
  return saltenv || str(opts.get('saltenv') ?? 'base');
}
