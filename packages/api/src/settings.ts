import { readFileSync } from 'node:fs';
import { Config, loadConfig } from '@salt-ts/config/internal';
import { type Dict, dict, errorCode, type Logger, str, truthy } from '@salt-ts/core/internal';

const SECTION = 'rest_cherrypy';

const DEFAULTS = {
  port: null,
  host: null,
  disable_ssl: false,
  ssl_crt: '',
  ssl_key: '',
  ssl_chain: '',
  root_prefix: '/',
  webhook_url: '/hook',
  webhook_disable_auth: false,
  metrics_disable_auth: false,
  max_request_body_size: 1048576,
  login_rate_limit: 10,
  cors_origins: [],
  api_acl: {},
  static: '',
  static_path: '/static',
  app: '',
  app_path: '/app',
  content_security_policy: "object-src 'none'; base-uri 'self'; frame-ancestors 'self'",
};

/** These tune CherryPy's threads, and there are none here. */
const MET_ANYWAY = new Set(['thread_pool', 'socket_queue_size', 'expire_responses']);

export interface Settings {
  readonly host: string;
  readonly port: number;
  readonly tls: { readonly cert: string; readonly key: string } | undefined;
  readonly sockDir: string;
  readonly clients: readonly string[];
  /** Each path here is a list of its steps. */
  readonly prefix: readonly string[];
  readonly hookPath: readonly string[];
  readonly staticPath: readonly string[];
  readonly appPath: readonly string[];
  readonly staticFolder: string | undefined;
  readonly appFile: string | undefined;
  /** For the files of `static` and `app`. */
  readonly pagePolicy: string;
  readonly isHookOpen: boolean;
  readonly isMetricsOpen: boolean;
  readonly maxBodyBytes: number;
  readonly failedLoginsPerMinute: number;
  readonly origins: readonly string[];
  /** The addresses that a user, or `*`, may log in from. Empty when there is no such limit. */
  readonly addresses: ReadonlyMap<string, readonly string[]>;
}

/** The master's config, with the pid file and log of `salt-api` in place of its own. */
export async function loadApiConfig(configDir?: string, overrides: Dict = new Map()): Promise<Config> {
  const config = await loadConfig('master', { configDir, overrides });
  for (const [key, own] of Object.entries({ pidfile: 'api_pidfile', log_file: 'api_logfile' })) {
    if (!overrides.has(key)) config.opts.set(key, config.opts.get(own) ?? null);
  }
  return config;
}

export function readSettings(config: Config, log: Logger): Settings {
  const given = config.dict(SECTION);
  if (given.size === 0) throw config.invalid(SECTION, 'must be set', 'give it a port, and ssl_crt and ssl_key');
  for (const [key, value] of given) {
    if (truthy(value) && !Object.hasOwn(DEFAULTS, str(key)) && !MET_ANYWAY.has(str(key)))
      log.warning(`the setting "${SECTION}:${str(key)}" is not supported, and has no effect`);
  }
  const section = new Config(
    new Map([...dict(DEFAULTS), ...given]),
    () => config.invalid(SECTION, '').diagnostics[0]?.span,
  );
  const steps = (key: string): string[] => (section.optionalText(key) ?? '').split('/').filter(Boolean);
  const tls = section.flag('disable_ssl') ? undefined : readTls(section);
  const users = new Config(section.dict('api_acl')).dict('users');
  return {
    // Passwords in the clear stay on this machine, unless the operator says otherwise.
    host: section.optionalText('host') ?? (tls ? '0.0.0.0' : '127.0.0.1'),
    port: section.port('port'),
    tls,
    sockDir: config.text('sock_dir'),
    clients: config.texts('netapi_enable_clients'),
    prefix: steps('root_prefix'),
    hookPath: steps('webhook_url'),
    staticPath: steps('static_path'),
    appPath: steps('app_path'),
    staticFolder: section.optionalText('static'),
    appFile: section.optionalText('app'),
    pagePolicy: section.text('content_security_policy').replace(/\s+/g, ' ').trim(),
    isHookOpen: section.flag('webhook_disable_auth'),
    isMetricsOpen: section.flag('metrics_disable_auth'),
    maxBodyBytes: section.number('max_request_body_size') || Infinity,
    failedLoginsPerMinute: section.number('login_rate_limit'),
    origins: section.texts('cors_origins'),
    addresses: new Map(Array.from(users, ([user, listed]) => [str(user), [listed].flat().map(str)])),
  };
}

function readTls(section: Config): Settings['tls'] {
  const read = (key: string): string => {
    const path = section.optionalText(key);
    if (path === undefined)
      throw section.invalid(key, 'must be set', 'or set disable_ssl, behind a proxy that has TLS');
    try {
      return readFileSync(path, 'utf8');
    } catch (error) {
      throw section.invalid(key, `names ${path}, which cannot be read: ${errorCode(error)}`);
    }
  };
  const chain = section.optionalText('ssl_chain') === undefined ? '' : read('ssl_chain');
  return { cert: `${read('ssl_crt')}\n${chain}`, key: read('ssl_key') };
}
