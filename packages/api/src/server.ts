import { once, setMaxListeners } from 'node:events';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import { Throttle } from '@salt-ts/client/internal';
import type { Config, Service } from '@salt-ts/config/internal';
import { errorCode, formatError, type Logger, messageOf, SaltError } from '@salt-ts/core/internal';
import { answerTo } from './errors.js';
import { type Api, Exchange } from './exchange.js';
import { makeRouter } from './router.js';
import { readSettings } from './settings.js';

/** These limit how long a request may take to arrive. A job may take as long as it needs. */
const HTTP_OPTIONS = {
  headersTimeout: 20_000,
  requestTimeout: 60_000,
  connectionsCheckingInterval: 5000,
  keepAlive: true,
  keepAliveInitialDelay: 60_000,
};
const MOST_CONNECTIONS = 4096;

const HEADERS = {
  'Cache-Control': 'no-store',
  'Content-Security-Policy': "default-src 'none'; frame-ancestors 'none'",
  'X-Content-Type-Options': 'nosniff',
  Vary: 'Accept, Origin',
};

export async function startApi(config: Config, log: Logger): Promise<Service> {
  const settings = readSettings(config, log);
  const { host, port, tls } = settings;
  if (settings.clients.length === 0) log.warning('netapi_enable_clients is empty, so every command will be refused');
  const throttle = new Throttle(settings.failedLoginsPerMinute);
  const api: Api = { settings, log, throttle, answered: new Map(), openStreams: 0 };
  const route = makeRouter(settings);

  const serve = (request: IncomingMessage, response: ServerResponse): void => {
    const exchange = new Exchange(api, request, response);
    setMaxListeners(0, exchange.signal);
    for (const [name, value] of Object.entries(HEADERS)) response.setHeader(name, value);
    response.once('close', () => count(exchange));
    route(exchange).catch((error: unknown) => fail(exchange, error));
  };

  let server: Server;
  try {
    server = tls
      ? (await import('node:https')).createServer({ ...HTTP_OPTIONS, ...tls, handshakeTimeout: 20_000 }, serve)
      : createServer(HTTP_OPTIONS, serve);
  } catch (error) {
    throw config.invalid('rest_cherrypy', `names a certificate and key that cannot be used: ${messageOf(error)}`);
  }
  server.maxConnections = MOST_CONNECTIONS;
  await once(server.listen(port, host), 'listening').catch((error: unknown) => {
    throw new SaltError('cannot-listen', `cannot listen on ${host}, port ${port}: ${errorCode(error)}`);
  });
  server.on('error', (error) => log.error(`cannot take a connection: ${error.message}`));
  log.info(`listening on ${host}, port ${port}${tls ? '' : ', without TLS'}`);
  return {
    stop: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}

/** The query is left out, as it may hold a token. */
const describe = ({ request }: Exchange): string => `${request.method} ${request.url?.split('?')[0]}`;

function count(exchange: Exchange): void {
  const { api, response, address } = exchange;
  if (!response.headersSent) return;
  api.answered.set(response.statusCode, (api.answered.get(response.statusCode) ?? 0) + 1);
  api.log.debug(`${address} ${describe(exchange)} ${response.statusCode}`);
}

function fail(exchange: Exchange, error: unknown): void {
  const { api, request, response, signal } = exchange;
  if (response.writableEnded) return;
  if (signal.aborted || response.headersSent) return void response.destroy();
  const { status, message } = answerTo(error);
  if (status >= 500) api.log.error(`${describe(exchange)} failed: ${formatError(error)}`);
  if (status === 401) response.setHeader('WWW-Authenticate', 'Session');
  if (status === 429) response.setHeader('Retry-After', '60');
  // Otherwise the rest of a refused body would be read to its end.
  if (!request.complete) response.setHeader('Connection', 'close');
  exchange.send({ status, return: message }, status);
}
