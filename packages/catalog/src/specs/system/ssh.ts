import { p } from '../../params.js';
import { defineSpecs } from '../../spec.js';

export const user = p.string('The user whose file it is.');
export const enc = p.string('The type of the key.').default('ssh-rsa');
export const comment = p.string('The comment after the key.').default('');
export const options = p.strings('The options before the key, such as `no-pty`.').unsettable([false]);
export const authConfig = p
  .string("The file, from the user's home or absolute. %u is the user and %h the home.")
  .default('.ssh/authorized_keys');
const hashType = p.string('The hash of fingerprints.').default('sha256');
export const unusedHashType = p.string('Has no effect: the keys themselves are compared.').default('sha256');
export const hostsUser = p.string("The user whose file it is. Left out, the system's file is meant.").unsettable();
export const hostsConfig = p.string('The file, in place of .ssh/known_hosts or /etc/ssh/ssh_known_hosts.').unsettable();
export const port = p.int('The port of the host.').unsettable();
export const hostname = p.string('The host.');
export const hostKey = {
  fingerprint: p.string('The fingerprint that the key must have: hexadecimal, or `SHA256:…`.').optional(),
  key: p.string('The key itself, in place of `fingerprint`, so that the host is not asked. It needs `enc`.').optional(),
  port,
  enc: p.string('The type of the key.').unsettable(),
  config: hostsConfig,
  hash_known_hosts: p.bool("Write the host's name as a hash.").default(true),
  timeout: p.int('Seconds to wait for the host.').default(5),
  fingerprint_hash_type: hashType,
};

const key = p.string('The key, in base64.');
const file = { config: authConfig, fingerprint_hash_type: unusedHashType };
const fromFile = {
  user,
  source: p.string('A file of keys: a path, salt:// or http(s) URL.'),
  config: authConfig,
  saltenv: p.string('The environment of a salt:// file.').default('base'),
  fingerprint_hash_type: unusedHashType,
};

export default defineSpecs('ssh', {
  auth_keys: {
    doc: "List a user's authorized keys. With no user or several, they are listed by user.",
    params: { user: p.strings('The users.').optional(), config: authConfig, fingerprint_hash_type: hashType },
  },
  check_key: {
    doc: 'Tell what authorizing a key would do: add, update or exists.',
    unlikeSaltFrom: 'fingerprint_hash_type',
    params: { user, key, enc, comment, options, ...file },
  },
  check_key_file: { doc: 'Tell what authorizing each key in a file would do.', params: fromFile },
  set_auth_key: {
    doc: 'Authorize a key. Gives new, replace or no change.',
    unlikeSaltFrom: 'fingerprint_hash_type',
    params: { user, key, enc, comment, options, ...file },
  },
  set_auth_key_from_file: { doc: 'Authorize the keys in a file.', params: fromFile },
  rm_auth_key: { doc: 'Withdraw an authorized key.', params: { user, key, ...file } },
  rm_auth_key_from_file: { doc: 'Withdraw the keys in a file.', params: fromFile },
  host_keys: {
    doc: "Give this host's keys.",
    params: {
      keydir: p.string('The folder that holds them.').default('/etc/ssh'),
      private: p.bool('Give the private keys too.').default(true),
      certs: p.bool('Give the certificates too.').default(true),
    },
  },
  get_known_host_entries: {
    doc: 'List the known keys of a host, or give None.',
    params: { user: hostsUser, hostname, config: hostsConfig, port, fingerprint_hash_type: hashType },
  },
  recv_known_host_entries: {
    doc: 'Ask a host for its keys, with ssh-keyscan.',
    params: {
      hostname,
      enc: hostKey.enc,
      port,
      hash_known_hosts: hostKey.hash_known_hosts,
      timeout: hostKey.timeout,
      fingerprint_hash_type: hashType,
    },
  },
  check_known_host: {
    doc: 'Tell what recording a host would do: add, update or exists.',
    params: {
      user: hostsUser,
      hostname,
      key: hostKey.key,
      fingerprint: hostKey.fingerprint,
      config: hostsConfig,
      port,
      fingerprint_hash_type: hashType,
    },
  },
  set_known_host: { doc: "Record a host's keys.", params: { user: hostsUser, hostname, ...hostKey } },
  rm_known_host: { doc: "Forget a host's keys.", params: { user: hostsUser, hostname, config: hostsConfig, port } },
});
