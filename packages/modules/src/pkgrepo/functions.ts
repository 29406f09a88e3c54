import { resolve } from 'node:path';
import { implementFunctions, pkgRepoFunctionSpecs } from '@salt-ts/catalog/internal';
import { SaltError } from '@salt-ts/core/internal';
import { openPackages } from '../pkg/select.js';
import { openRepositories } from './repositories.js';

export default implementFunctions(pkgRepoFunctionSpecs, {
  list_repos: async (context) => (await openRepositories(context)).list(),
  get_repo: async (context, { repo }) => (await openRepositories(context)).get(repo),
  async mod_repo(context, args) {
    const edit = (await openRepositories(context)).prepare(args.repo, args);
    for (const warning of edit.warnings ?? []) context.log.warning(warning);
    if (edit.needed) await edit.save(context, args.saltenv);
    return new Map([[args.repo, edit.after]]);
  },
  async del_repo(context, { repo }) {
    const files = await (await openRepositories(context)).delete(repo);
    if (files.length === 0) throw new SaltError('unknown-repository', `no repository "${repo}" is configured`);
    return `Repository ${repo} was removed from ${files.join(', ')}`;
  },
  async add_repo_key(context, { path, text, keydir, keyfile, ...args }) {
    const packages = await openPackages(context);
    if (packages.provider !== 'aptpkg') packages.lacks('keyring for repositories');
    const { addKeys, namesKey } = await import('./apt-keys.js');
    const source = { ...args, key_url: path, key_text: text };
    if (!namesKey(source)) throw new SaltError('missing-argument', 'pkg.add_repo_key needs "path", "text" or "keyid"');
    await addKeys(context, args.saltenv, source, keyfile && resolve(keydir, keyfile));
    return true;
  },
});
