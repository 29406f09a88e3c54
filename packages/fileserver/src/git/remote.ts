import { type Dict, isDict, SaltError, str, type Value } from '@salt-ts/core/internal';
import { Settings } from '../settings.js';

/** A repository, and how to reach it. */
export interface Remote {
  readonly kind: 'gitfs' | 'git_pillar';
  /** Without credentials, so it is fit for arguments and logs. */
  readonly url: string;
  /** What comes before the URL in an entry of `git_pillar`. */
  readonly branch: string | undefined;
  /** Its own, and then the global `<kind>_*` ones. */
  readonly settings: Settings;
  /** For git. Credentials travel only here. */
  readonly env: Readonly<Record<string, string>>;
}

const SHARED = ['name', 'base', 'root', 'mountpoint', 'fallback', 'update_interval', 'refspecs', 'ssl_verify'];
const LOGIN = ['user', 'password', 'insecure_auth', 'privkey', 'pubkey', 'passphrase'];
const OWN = {
  gitfs: ['saltenv', 'saltenv_whitelist', 'saltenv_blacklist', 'all_saltenvs', 'ref_types', 'disable_saltenv_mapping'],
  git_pillar: ['env'],
};
const SSH = 'ssh -o BatchMode=yes -o StrictHostKeyChecking=yes -o ConnectTimeout=30 -o ServerAliveInterval=20';
const ANSWER_LOGIN = `!f() { printf 'username=%s\\npassword=%s\\n' "$SALT_GIT_USER" "$SALT_GIT_PASSWORD"; }; f`;

/** Reads an entry of `gitfs_remotes` or of the `git` ext_pillar: a URL, or a URL with settings under it. */
export function readRemote(kind: Remote['kind'], entry: Value, opts: Dict): Remote {
  const [[head, written] = [null, null], surplus] = isDict(entry) ? entry : [[entry, null] as const];
  if (typeof head !== 'string' || surplus) {
    const help = 'write a URL, or a URL with a colon and its settings indented under it';
    throw new SaltError('bad-config', `a remote of ${kind} is malformed`, { help });
  }
  const [, branch, address = head.trim()] = (kind === 'git_pillar' && /^(\S+)\s+(.+)$/.exec(head.trim())) || [];
  const [, scheme, user, password, rest] = /^(https?:\/\/)([^/:]*)(?::([^/]*))?@(.*)$/i.exec(address) ?? [];
  const url = scheme ? scheme + rest : address;
  if (/^-|^$|^\w+:\/\/[^/]*:[^/]*@/.test(url) || (/^https?:/i.test(url) && !URL.canParse(url))) {
    const help = 'give a password as the setting "password"';
    throw new SaltError('bad-config', `a remote of ${kind} has a malformed URL`, { help });
  }
  const known = [...SHARED, ...LOGIN, ...OWN[kind]];
  const settings = new Settings(`the ${kind} remote ${url}`, written, known, (key) => opts.get(`${kind}_${key}`));
  const inUrl = scheme ? { user: unescaped(user), password: unescaped(password) } : undefined;
  return { kind, url, branch, settings, env: environmentFor(url, settings, inUrl) };
}

function unescaped(part = ''): string {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}

function environmentFor(url: string, settings: Settings, inUrl?: { user: string; password: string }): Remote['env'] {
  const env: Record<string, string> = { GIT_TERMINAL_PROMPT: '0', GIT_ALLOW_PROTOCOL: 'file:git:http:https:ssh' };
  const config = [
    ['http.sslVerify', String(settings.flag('ssl_verify', true))],
    ['http.lowSpeedLimit', '1'],
    ['http.lowSpeedTime', '60'],
    ['gc.autoDetach', 'false'],
  ];
  const isHttp = /^https?:/i.test(url);
  const user = inUrl?.user ?? settings.text('user');
  const password = inUrl?.password || settings.text('password');
  if (isHttp && user !== undefined) {
    if (!inUrl && /^http:/i.test(url) && !settings.flag('insecure_auth')) {
      throw settings.refuse('would send its password unencrypted', 'use https, or set insecure_auth');
    }
    Object.assign(env, { SALT_GIT_USER: user, SALT_GIT_PASSWORD: str(password ?? '') });
    // The empty helper turns off those of the account, which might store the password.
    config.push(['credential.helper', ''], [`credential.${new URL(url).origin}.helper`, ANSWER_LOGIN]);
  }
  if (/^ssh:|^[^/:]+:(?!\/\/)/.test(url) && settings.text('passphrase')) {
    throw settings.refuse('has a passphrase, which is not supported', 'use a key without one, or an ssh-agent');
  }
  const key = settings.text('privkey');
  env['GIT_SSH_COMMAND'] = key ? `${SSH} -o IdentitiesOnly=yes -i "$SALT_GIT_KEY"` : SSH;
  if (key) env['SALT_GIT_KEY'] = key;
  for (const [index, [name = '', value = '']] of config.entries()) {
    Object.assign(env, { [`GIT_CONFIG_KEY_${index}`]: name, [`GIT_CONFIG_VALUE_${index}`]: value });
  }
  return { ...env, GIT_CONFIG_COUNT: String(config.length) };
}
