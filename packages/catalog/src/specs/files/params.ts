import { str, truthy, type Value } from '@salt-ts/core/internal';
import { p, type Param } from '../../params.js';

/** A parameter that None, False and empty text all leave unset, as formulas expect. Unset is null. */
function unsettable<T>(doc: string, expects: string, read: (value: Value) => T | undefined): Param<T | null> {
  const convert = (value: Value): T | null | undefined => (value === 0 || truthy(value) ? read(value) : null);
  return { doc, expects, role: 'optional', fallback: null, takesNone: true, convert };
}

const asText = p.string('').convert;

/** YAML gives `0644` as the number 644, so the digits are read as octal whatever the type. */
function asMode(value: Value): number | undefined {
  const digits = /^["']?(?:0o)?0*([0-7]{1,4})["']?$/.exec(str(value))?.[1];
  return digits === undefined ? undefined : Number.parseInt(digits, 8);
}

export function text(doc: string, fallback: string | null = null): Param<string | null> {
  return { ...unsettable(doc, 'text', asText), fallback };
}

export function account(doc: string): Param<string | number | null> {
  return unsettable(doc, 'a name or an id', (value) => (typeof value === 'number' ? value : asText(value)));
}

export function mode(doc: string): Param<number | null> {
  return unsettable(doc, 'an octal mode such as 0644', asMode);
}

export function modeOrKeep(doc: string): Param<number | 'keep' | null> {
  const read = (value: Value): number | 'keep' | undefined =>
    str(value).toLowerCase() === 'keep' ? 'keep' : asMode(value);
  return unsettable(doc, 'an octal mode such as 0644, or keep', read);
}

export const owner = {
  user: account('The owner, by name or uid.'),
  group: account('The group, by name or gid.'),
};

export const makedirs = p.bool('Create missing parent directories.').default(false);
export const showChanges = p.bool('Report the diff. Turn it off for secrets.').default(true);
export const backupSuffix = text('Keep the old content beside the file, under this suffix. False keeps none.', '.bak');
export const backupMode = text(
  '`minion` keeps the old content under the cache directory. The default is `backup_mode`.',
);

export const templateVariables = {
  context: p.dict('Template variables, which override `defaults`.').optional(),
  defaults: p.dict('Template variables.').unsettable(),
};

export const verification = {
  source_hash: text('The checksum of the source, as `sha256=…` or bare digits, or the URL of a file of checksums.'),
  source_hash_name: text('The name to look for in a file of checksums.'),
  skip_verify: p.bool('Accept an http(s) source without a checksum.').default(false),
};

export const useEtag = p.bool("Download again only when the server's ETag changes. Needs no checksum.").default(false);
export const keepSource = p.bool('Keep a downloaded source in the cache.').default(true);

const noSignatures = p.unsupported('GnuPG signatures are not checked; pin the content with source_hash');
export const signatures = {
  signature: noSignatures,
  source_hash_sig: noSignatures,
  signed_by_any: noSignatures,
  signed_by_all: noSignatures,
  keyring: noSignatures,
  gnupghome: noSignatures,
};
