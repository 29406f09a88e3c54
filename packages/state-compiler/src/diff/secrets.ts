import { type Dict, isDict, repr, str, type Value } from '@salt-ts/core/internal';

export const MASK = '********';

const SECRET_WORD =
  /^(?:.*(?:password|passwd|passphrase|secret|token)s?|.*(?:api|priv|private|auth|access|secret)keys?|pass|(?:db|root|admin|require|bind)(?:pass|pw)|pwd?|psk|keys?|creds|credentials?|private)$/;
/** A last word that makes the name say something about a secret, as in `password_file`. */
const ABOUT_WORD =
  /^(?:file|path|dir|directory|url|uri|name|user|username|id|host|server|port|ip|address|network|ttl|timeout|length|size|bits|type|mode|owner|group|policy|enabled?|authentication|pillar|source)s?$/;
const NOT_SECRET_NAME =
  /pub(?:lic)?[^a-z]?key|authorized[^a-z]?keys|gpg[^a-z]?key|(?:proxy|fastcgi|uwsgi|grpc)_?pass(?!w)|server_?tokens|\.pub$/i;
/** A key such as `credentials` holds secrets, but also the names and places that go with them. */
const MIXED_NAME = /(?:keys?|creds|credentials?|private)$/i;
const NOT_SECRET_VALUE =
  /^(?:true|false|yes|no|on|off|none|null|~|[|>][-+]?|[{[]|\{\}|\[\]|''|""|(?:salt:\/|\/(?:etc|home|opt|root|run|srv|usr|var))\/\S*|)$/i;
const ENCRYPTED = /-----BEGIN (?:PGP MESSAGE|[A-Z ]*PRIVATE KEY)|^ENC\[|^NACL\[/;
const BLOCK = /(-----BEGIN (?:PGP MESSAGE|[A-Z ]*PRIVATE KEY(?: BLOCK)?)-----)([^]*?)(?=-----END |$)/g;
const INLINE =
  /(?<=:\/\/[^\s:/@]{0,100}:)[^\s/@]+(?=@)|(?<=\b(?:ENC|NACL)\[)[^\]\s]+|\$(?:[156y]|2[aby]|apr1|argon2i?d?)\$[^\s:'"]{12,}/g;
const SETTING = /^([\s#;-]*(?:export )?["']?([\w.-]{1,80})["']?[ \t]*(?:=>|[=:])[ \t]*)(\S.*?)(\r?\n?)$/;
/** Below this length a secret is masked only where it stands as a whole word. */
const SHORT = 6;

const verdicts = new Map<string, boolean>();

export function isSecretName(name: string): boolean {
  let verdict = verdicts.get(name);
  if (verdict === undefined) verdicts.set(name, (verdict = looksSecret(name)));
  return verdict;
}

function looksSecret(name: string): boolean {
  const words = name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .split(/[^a-z]+/)
    .filter(Boolean);
  if (NOT_SECRET_NAME.test(name) || (words.length > 1 && ABOUT_WORD.test(words.at(-1) ?? ''))) return false;
  return words.some((word) => SECRET_WORD.test(word));
}

/** The secrets of one minion, and how to keep them out of a report. docs/tree-tools.md states the rules. */
export class Secrets {
  readonly #spellings = new Set<string>();
  #pattern: RegExp | undefined;

  /** Learns what lies under secret-looking keys, or with `all` every value. */
  learn(value: Value | undefined, all = false, parent = ''): this {
    if (isDict(value)) {
      for (const [key, item] of value) {
        const name = str(key);
        const isLabel = all && MIXED_NAME.test(parent) && (ABOUT_WORD.test(name) || NOT_SECRET_NAME.test(name));
        this.learn(item, (all && !isLabel) || isSecretName(name), all && !isLabel ? parent : name);
      }
    } else if (Array.isArray(value)) {
      for (const item of value) this.learn(item, all, parent);
    } else if (value != null && (all || (typeof value === 'string' && ENCRYPTED.test(value)))) {
      this.#add(value instanceof Uint8Array ? Buffer.from(value).toString() : str(value));
    }
    return this;
  }

  /** Keeps every line break, so that masked lines can stand in for the real ones in a diff. */
  mask(text: string): string {
    this.#pattern ??= patternFor(this.#spellings);
    return text
      .replace(BLOCK, (_whole, head: string, body: string) => head + body.replace(/\S[^\r\n]*/g, MASK))
      .replace(this.#pattern, MASK)
      .replace(INLINE, MASK)
      .replace(/[^\n]+/g, maskSetting);
  }

  maskValue(value: Value, secret = false): Value {
    if (Array.isArray(value)) return value.map((item) => this.maskValue(item, secret));
    if (isDict(value)) return this.#maskDict(value, secret);
    if (value === null) return value;
    const text = str(value);
    if (secret && !NOT_SECRET_VALUE.test(text)) return MASK;
    const masked = this.mask(text);
    return masked === text ? value : masked;
  }

  #maskDict(dict: Dict, secret: boolean): Dict {
    return new Map(
      Array.from(dict, ([key, item]) => [this.maskValue(key), this.maskValue(item, secret || isSecretName(str(key)))]),
    );
  }

  #add(secret: string): void {
    if (NOT_SECRET_VALUE.test(secret.trim()) || this.#spellings.has(secret)) return;
    for (const spelling of spellingsOf(secret)) {
      for (const line of spelling.split('\n')) {
        if (/[\p{L}\p{N}]|\S{4}/u.test(line) && !line.startsWith('-----')) this.#spellings.add(line.trim());
      }
    }
    this.#pattern = undefined;
  }
}

/** Stands in when the user asks to see secrets. */
export const NO_MASK: Masker = { mask: (text) => text, maskValue: (value) => value };
export type Masker = Pick<Secrets, 'mask' | 'maskValue'>;

/** A value as it comes out of the usual quoting and encoding filters. */
function spellingsOf(secret: string): string[] {
  const json = JSON.stringify(secret).slice(1, -1);
  const bytes = Buffer.from(secret);
  const percent = encodeURIComponent(bytes.toString()).replace(
    /[!'()*]/g,
    (char) => `%${char.charCodeAt(0).toString(16).toUpperCase()}`,
  );
  const html = secret.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
  const escape = (char: string): string => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return [
    secret,
    json,
    json.replace(/[^\0-~]/g, escape),
    json.replace(/[^\0-~]|[<>&']/g, escape),
    repr(secret).slice(1, -1),
    secret.replaceAll("'", "''"),
    secret.replaceAll("'", `'"'"'`),
    html,
    html.replaceAll('"', '&#34;').replaceAll("'", '&#39;'),
    percent,
    percent.replaceAll('%2F', '/'),
    ...(secret.length < SHORT ? [] : [bytes.toString('base64'), bytes.toString('hex')]),
  ];
}

function patternFor(spellings: ReadonlySet<string>): RegExp {
  const parts = [...spellings]
    .sort((a, b) => b.length - a.length)
    .map((text) => {
      const literal = text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
      return text.length < SHORT ? `(?<![A-Za-z0-9])${literal}(?![A-Za-z0-9])` : literal;
    });
  return new RegExp(parts.join('|') || '(?!)', 'g');
}

/** `password = x`, wherever x came from. A Jinja expression is source, and says nothing of the value. */
function maskSetting(line: string): string {
  const [, lead, name = '', value = '', end] = SETTING.exec(line) ?? [];
  if (lead === undefined || !isSecretName(name)) return line;
  return NOT_SECRET_VALUE.test(value) || /^["']?\{[{%]/.test(value) ? line : `${lead}${MASK}${end}`;
}
