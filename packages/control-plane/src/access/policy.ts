import type { Config } from '@salt-ts/config/internal';
import { type Dict, isDict, messageOf, str, type Value } from '@salt-ts/core/internal';
import type { Patterns } from './patterns.js';
import { readRules, type Rule } from './rules.js';

/** Someone whom the master has identified. Without `eauth`, a Unix user. */
export interface Identity {
  readonly name: string;
  readonly eauth?: string | undefined;
  readonly groups: readonly string[];
}

export interface Grant {
  readonly rules: readonly Rule[];
  /** The rules as the config has them. */
  readonly perms: readonly Value[];
}

/** Users, groups and patterns, each with what it is granted. */
type Roll = ReadonlyMap<string, Grant>;

export interface Provider {
  readonly roll: Roll;
  /** The entries that start with `^`, without it. */
  readonly options: Dict;
}

/** The access settings, checked at start. */
export class Policy {
  readonly publishers: Roll;
  readonly providers = new Map<string, Provider>();
  readonly barred: { readonly users: readonly string[]; readonly modules: readonly string[] };
  readonly #isPermissive: boolean;

  constructor(config: Config) {
    this.#isPermissive = config.flag('permissive_acl');
    this.publishers = readRoll(config, 'publisher_acl', config.dict('publisher_acl'));
    for (const [eauth, entries] of config.dict('external_auth')) {
      if (!isDict(entries)) throw config.invalid('external_auth', `must map "${str(eauth)}" to its users`);
      const isOption = ([key]: [Value, Value]): boolean => str(key).startsWith('^');
      this.providers.set(str(eauth), {
        roll: readRoll(config, 'external_auth', new Map([...entries].filter((entry) => !isOption(entry)))),
        options: new Map([...entries].filter(isOption).map(([key, value]) => [str(key).slice(1), value])),
      });
    }
    const blacklist = config.dict('publisher_acl_blacklist');
    if ([...blacklist.keys()].some((key) => key !== 'users' && key !== 'modules'))
      throw config.invalid('publisher_acl_blacklist', 'may hold only users and modules');
    const listed = (key: string): string[] => [blacklist.get(key) ?? []].flat().map(str);
    this.barred = { users: listed('users'), modules: listed('modules') };
  }

  /** As in Salt, `*` is for those whom no other entry names, unless `permissive_acl` is set. */
  async grantTo({ name, eauth, groups }: Identity, patterns: Patterns): Promise<Grant> {
    const roll = eauth === undefined ? this.publishers : this.providers.get(eauth)?.roll;
    const grants: Grant[] = [];
    let isNamed = false;
    for (const [key, grant] of roll ?? []) {
      const isGroup = key.endsWith('%');
      if (key === '*' || !(isGroup ? groups.includes(key.slice(0, -1)) : await patterns.names(key, name))) continue;
      isNamed ||= !isGroup;
      grants.push(grant);
    }
    const forAll = roll?.get('*');
    if (forAll && (this.#isPermissive || !isNamed || eauth === undefined)) grants.push(forAll);
    return { rules: grants.flatMap(({ rules }) => rules), perms: grants.flatMap(({ perms }) => perms) };
  }
}

function readRoll(config: Config, setting: string, entries: Dict): Roll {
  const read = ([who, listed]: [Value, Value]): [string, Grant] => {
    try {
      return [str(who), { rules: readRules(listed), perms: [listed ?? []].flat() }];
    } catch (error) {
      throw config.invalid(setting, `has a bad rule for "${str(who)}": ${messageOf(error)}`);
    }
  };
  return new Map(Array.from(entries, read));
}
