import { isIP } from 'node:net';
import type { Config } from '@salt-ts/config/internal';
import { Client, type Entry, InvalidCredentialsError, NoSuchObjectError } from 'ldapts';
import type { Authenticate } from './registry.js';

const TIMEOUT_MS = 15_000;
const SCOPES = ['base', 'one', 'sub'] as const;

const inFilter = (text: string): string => text.replace(/[\\*()]/g, (one) => `\\${one.charCodeAt(0).toString(16)}`);
const inName = (text: string): string => text.replace(/[\\,+"<>;=]|^[ #]| $/g, '\\$&');
/** `admins` of `cn=admins,ou=Groups,dc=example`. */
const firstValue = (name: string): string => /^[^=]*=((?:\\.|[^,])*)/.exec(name)?.[1]?.replace(/\\(.)/g, '$1') ?? name;

function valuesOf(entry: Entry, attribute: string): string[] {
  const key = Object.keys(entry).find((one) => one.toLowerCase() === attribute.toLowerCase());
  return key === undefined ? [] : [entry[key] ?? []].flat().map(String);
}

/** One user's questions to the directory, under the `auth.ldap.*` settings. */
class Directory {
  readonly #config: Config;
  readonly #username: string;
  readonly #client: Client;
  readonly #tlsOptions: { rejectUnauthorized: boolean; host: string; servername?: string };

  constructor(config: Config, username: string) {
    this.#config = config;
    this.#username = username;
    const url =
      this.#text('uri') ||
      `${this.#flag('tls') ? 'ldaps' : 'ldap'}://${this.#text('server', 'localhost')}:${this.#text('port', '389')}`;
    const host = new URL(url).hostname.replace(/^\[|\]$/g, '');
    this.#tlsOptions = {
      rejectUnauthorized: !this.#flag('no_verify'),
      host,
      ...(isIP(host) ? {} : { servername: host }),
    };
    const secured = url.startsWith('ldaps:') ? { tlsOptions: this.#tlsOptions } : {};
    this.#client = new Client({ url, timeout: TIMEOUT_MS, connectTimeout: TIMEOUT_MS, ...secured });
  }

  /** Gives the user's groups, if the directory takes the password. */
  async login(password: string): Promise<string[] | undefined> {
    if (this.#flag('starttls')) await this.#client.startTLS(this.#tlsOptions);
    const name = await this.#findUser();
    if (name === undefined) return undefined;
    try {
      await this.#client.bind(name, password);
    } catch (error) {
      if (error instanceof InvalidCredentialsError) return undefined;
      throw error;
    }
    await this.#bindForSearch();
    return [...new Set(await this.#groups())];
  }

  close(): Promise<void> {
    return this.#client.unbind().catch(() => {});
  }

  /** A name that the filter finds twice is nobody's. */
  async #findUser(): Promise<string | undefined> {
    const [filter, binddn] = [this.#filled('filter', inFilter), this.#filled('binddn', inName)];
    if (filter === '' || (this.#isPersonal() && this.#text('bindpw') === '')) {
      // Otherwise the shared account's password would let anyone in, under any name.
      if (this.#isPersonal()) return binddn;
      throw this.#config.invalid('auth.ldap.binddn', 'must hold {{ username }}, unless auth.ldap.filter is set');
    }
    if (!/\{\{\s*username\s*\}\}/.test(this.#text('filter')))
      throw this.#config.invalid('auth.ldap.filter', 'must hold {{ username }}');
    await this.#bindForSearch();
    const found = await this.#search(this.#text('basedn'), filter, ['1.1'], SCOPES[Number(this.#text('scope', '2'))]);
    return found.length === 1 ? found[0]?.dn : undefined;
  }

  async #bindForSearch(): Promise<void> {
    if (this.#text('bindpw') !== '' && !this.#flag('anonymous'))
      await this.#client.bind(this.#filled('binddn', inName), this.#text('bindpw'));
  }

  async #groups(): Promise<string[]> {
    const base = this.#text('basedn');
    const account = this.#text('accountattributename', 'memberUid');
    const memberOf = this.#text('groupattribute', 'memberOf');
    const isGroup = `(objectClass=${this.#text('groupclass', 'posixGroup')})`;
    const isUser = `(${account}=${inFilter(this.#username)})`;
    if (this.#flag('activedirectory')) {
      const [user] = await this.#search(base, `(&${isUser}(objectClass=${this.#text('persontype', 'person')}))`, [
        '1.1',
      ]);
      const groups = user ? await this.#search(base, `(&(member=${inFilter(user.dn)})${isGroup})`, ['cn']) : [];
      return groups.flatMap((group) => valuesOf(group, 'cn').slice(0, 1));
    }
    if (this.#flag('freeipa')) {
      const filter = this.#filled('group_filter', inFilter);
      const groups = await this.#search(this.#text('group_basedn'), filter, [account, memberOf]);
      const membersOf = (group: Entry): string[] => [account, memberOf].flatMap((key) => valuesOf(group, key));
      return groups
        .filter((one) => membersOf(one).map(firstValue).includes(this.#username))
        .map(({ dn }) => firstValue(dn));
    }
    const unit = this.#config.opts.has('auth.ldap.groupou') ? this.#text('groupou') : 'Groups';
    const found = await this.#search(unit ? `ou=${unit},${base}` : base, `(&${isUser}${isGroup})`, [
      'cn',
      account,
      memberOf,
    ]);
    return found.flatMap((entry) => [
      ...(valuesOf(entry, account).includes(this.#username) ? valuesOf(entry, 'cn').slice(0, 1) : []),
      ...(firstValue(entry.dn) === this.#username ? valuesOf(entry, memberOf).map(firstValue) : []),
    ]);
  }

  async #search(
    base: string,
    filter: string,
    attributes: string[],
    scope: (typeof SCOPES)[number] = 'sub',
  ): Promise<Entry[]> {
    try {
      return (await this.#client.search(base, { filter, attributes, scope })).searchEntries;
    } catch (error) {
      if (error instanceof NoSuchObjectError) return [];
      throw error;
    }
  }

  #isPersonal(): boolean {
    return this.#filled('binddn', () => '') !== this.#text('binddn');
  }

  /** The name is pasted in escaped, and is never part of a template. */
  #filled(key: string, escape: (text: string) => string): string {
    return this.#text(key).replace(/\{\{\s*username\s*\}\}/g, () => escape(this.#username));
  }

  #text(key: string, fallback = ''): string {
    return this.#config.optionalText(`auth.ldap.${key}`) ?? fallback;
  }

  #flag(key: string): boolean {
    return this.#config.flag(`auth.ldap.${key}`);
  }
}

const auth: Authenticate = async ({ username, password, config }) => {
  const directory = new Directory(config, username);
  const groups = await directory.login(password).finally(() => directory.close());
  return groups && { groups };
};

export default { auth };
