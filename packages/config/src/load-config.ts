import { existsSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { type Dict, dict, isDict, SaltError, type Span } from '@salt-ts/core/internal';
import { locateInYaml } from '@salt-ts/renderer/internal';
import { type ConfigFile, readConfigFiles } from './config-files.js';
import { Config } from './config.js';
import { MASTER_DEFAULTS } from './master-defaults.js';
import { MINION_DEFAULTS } from './minion-defaults.js';
import { sharedDefaults } from './shared-defaults.js';

export interface ConfigRequest {
  /** Defaults to `$SALT_CONFIG_DIR`, then /etc/salt. */
  readonly configDir?: string | undefined;
  /** Settings from the command line. They win, and their paths are taken as they are. */
  readonly overrides?: Dict | undefined;
}

const UNDER_ROOT_DIR = ['pki_dir', 'cachedir', 'pidfile', 'sock_dir', 'extension_modules', 'token_dir'].concat(
  ['autosign_file', 'autoreject_file', 'autosign_grains_dir'],
  ['log_file', 'key_logfile', 'ssh_log_file', 'audit_log_file', 'api_logfile', 'api_pidfile'],
);

export async function loadConfig(role: 'master' | 'minion', request: ConfigRequest = {}): Promise<Config> {
  const { overrides = new Map() } = request;
  const path = mainPath(role, request.configDir);
  const defaults = dict({ ...sharedDefaults(role), ...(role === 'master' ? MASTER_DEFAULTS : MINION_DEFAULTS) });
  const { files, written } = readConfigFiles(path, defaults.get('default_include') ?? null);

  const opts: Dict = new Map([...defaults, ...written, ...overrides]);
  opts
    .set('conf_file', path)
    .set('config_dir', dirname(path))
    .set('__cli', basename(process.argv[1] ?? ''));
  opts.set('saltenv', opts.get('saltenv') ?? opts.get('environment') ?? null);

  const config = new Config(
    opts,
    (key) => (overrides.has(key) ? undefined : locate(files, key)),
    () => loadConfig(role, request),
    written,
  );
  checkKinds(config, defaults);
  if (!written.has('extension_modules')) opts.set('extension_modules', join(config.text('cachedir'), 'extmods'));
  for (const key of UNDER_ROOT_DIR) if (!overrides.has(key)) placeUnderRoot(config, key);
  if (role === 'minion') opts.set('id', await minionId(config));
  return config;
}

function mainPath(role: string, configDir: string | undefined): string {
  if (configDir !== undefined && !existsSync(configDir)) {
    throw new SaltError('bad-config', `the config folder ${configDir} does not exist`, { help: 'check the -c flag' });
  }
  const named = configDir === undefined ? process.env[`SALT_${role.toUpperCase()}_CONFIG`] : undefined;
  return resolve(named ?? join(configDir ?? process.env['SALT_CONFIG_DIR'] ?? '/etc/salt', role));
}

function locate(files: readonly ConfigFile[], key: string): Span | undefined {
  const file = files.findLast(({ settings }) => settings.has(key));
  return file && locateInYaml(file.source, [key]);
}

/** Finds a mistyped setting at start, rather than when some job first reads it. */
function checkKinds(config: Config, defaults: Dict): void {
  for (const [key, fallback] of defaults) {
    if (typeof key !== 'string' || config.opts.get(key) === fallback) continue;
    if (config.opts.get(key) === null) config.opts.set(key, fallback);
    else if (typeof fallback === 'number') config.number(key);
    else if (isDict(fallback) && !Array.isArray(config.opts.get(key))) config.dict(key);
  }
  for (const key of ['log_level', 'log_level_logfile']) {
    config.opts.set(key, config.optionalText(key)?.toLowerCase() ?? null);
  }
  config.choice('transport', ['zeromq', 'tcp']);
}

function placeUnderRoot(config: Config, key: string): void {
  const path = config.optionalText(key);
  if (path === undefined || path.includes('://')) return;
  const root = resolve(config.text('root_dir'));
  config.opts.set(key, path.startsWith(`${root}/`) ? path : join(root, path));
}

async function minionId(config: Config): Promise<string> {
  const id = config.optionalText('id') ?? (await import('./minion-id.js')).guessMinionId(config);
  const domain = config.optionalText('append_domain');
  return domain === undefined || id.endsWith(`.${domain}`) ? id : `${id}.${domain}`;
}
