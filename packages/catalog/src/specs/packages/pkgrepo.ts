import { p } from '../../params.js';
import { defineSpecs } from '../../spec.js';
import { aptkey, ppa, repoOptions } from './repo-options.js';

const name = p.string('With apt, a `deb` line; otherwise the id of the repository.');
const copr = p.unsupported("Give the COPR project's baseurl and gpgkey.");

export default defineSpecs('pkgrepo', {
  managed: {
    doc: 'Keep a repository configured, for apt, dnf, yum or zypper. After a change, packages are refreshed again.',
    params: { name, ppa, copr, aptkey, ...repoOptions },
  },
  absent: {
    doc: 'Keep a repository out of the configuration.',
    params: { name, ppa, copr, keyid: p.strings('apt: keys to delete along with it, by apt-key.').optional() },
  },
});
