import { p } from '../../params.js';
import { defineSpecs } from '../../spec.js';
import { aptkey, repoOptions } from './repo-options.js';

const repo = p.string('With apt, a `deb` line or `ppa:owner/name`; otherwise the id of the repository.');
const saltenv = p.string('The environment of a salt:// key.').default('base');

export default defineSpecs('pkg', {
  list_repos: { doc: 'apt, dnf, yum, zypper: list the configured repositories.', params: {} },
  get_repo: { doc: 'Describe one repository, or give an empty dict.', params: { repo } },
  mod_repo: { doc: 'Add a repository, or change its settings.', params: { repo, saltenv, aptkey, ...repoOptions } },
  del_repo: { doc: 'Delete a repository, and its file if nothing else is in it.', params: { repo } },
  add_repo_key: {
    doc: 'apt: trust a signing key.',
    params: {
      path: repoOptions.key_url,
      text: repoOptions.key_text,
      keyserver: repoOptions.keyserver,
      keyid: repoOptions.keyid,
      saltenv,
      aptkey,
      keydir: p.string('The folder of `keyfile`.').default('/etc/apt/keyrings'),
      keyfile: p.string('The keyring to store the key in.').optional(),
    },
  },
});
