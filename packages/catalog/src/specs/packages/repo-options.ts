import { type Args, p } from '../../params.js';

/** The settings of a repository. As in Salt, one for another package manager has no effect. */
export const repoOptions = {
  humanname: p.string('dnf, yum, zypper: the name to show.').optional(),
  enabled: p.bool('Whether the repository is used.').optional(),
  disabled: p.bool('The opposite of `enabled`.').optional(),
  comments: p.strings('Comments to keep with the repository.').optional(),
  refresh: p.bool('apt: refresh after a change, as by default. zypper: refresh automatically.').optional(),
  refresh_db: p.bool('An older name of `refresh`.').optional(),
  file: p.string('apt: the .list file that holds the line.').optional(),
  clean_file: p.bool('apt: when the line is written, drop all else from `file`.').default(false),
  dist: p.string('apt: replaces the suite in the line.').optional(),
  comps: p.strings('apt: replaces the components in the line; a list, or text with commas.').optional(),
  architectures: p.strings('apt: replaces the architectures in the line.').optional(),
  signedby: p.string('apt: the keyring that signs the repository, where its key is stored.').unsettable([false]),
  key_url: p.strings('apt: where to fetch the signing key: a path, salt:// or http(s) URL.').optional(),
  key_text: p.string('apt: the signing key, in ASCII armour.').optional(),
  keyid: p.strings('apt: the ids of keys to fetch from `keyserver`.').optional(),
  keyserver: p.string('apt: the server that has `keyid`.').optional(),
  allow_insecure_key: p.bool('apt: accept a `key_url` over plain HTTP.').default(true),
  consolidate: p.unsupported('Lines of sources.list are never merged.', false),
  ppa_auth: p.unsupported("Give the private archive's full `deb` line."),
  gpgautoimport: p.bool('zypper: refresh the repository, and trust its signing key.').default(false),
  settings: p.keywords('dnf, yum, zypper: keys of the .repo file, such as baseurl, mirrorlist, gpgcheck and gpgkey.'),
};

export const aptkey = p
  .bool('apt: add keys with apt-key where that exists. Otherwise they go in /etc/apt/trusted.gpg.d.')
  .default(true);

export const ppa = p.string('Ubuntu: a personal package archive, as `owner/name`.').optional();

export type RepoOptions = Args<typeof repoOptions & { aptkey: typeof aptkey }>;
