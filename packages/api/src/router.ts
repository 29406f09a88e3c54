import { acceptedTypes, formatFor } from './content.js';
import { HttpError } from './errors.js';
import type { Exchange } from './exchange.js';
import { jobs, keys, minions, root, run } from './routes/commands.js';
import { events, hook } from './routes/events.js';
import { appPage, staticFiles } from './routes/files.js';
import { login, logout, token } from './routes/login.js';
import { health, metrics } from './routes/monitoring.js';
import type { Route } from './routes/route.js';
import type { Settings } from './settings.js';

type Mount = readonly [path: readonly string[], route: Route];

const NAMED = { login, logout, token, run, minions, jobs, keys, events, health, metrics };

const startsWith = (steps: readonly string[], start: readonly string[]): boolean =>
  start.every((step, index) => steps[index] === step);

function stepsOf(path: string): string[] {
  try {
    const steps = path.split('/').filter(Boolean).map(decodeURIComponent);
    if (!steps.some((step) => /\p{Cc}/u.test(step))) return steps;
  } catch {
    // A bad escape gets the same answer.
  }
  throw new HttpError(400, 'the path has a control character or a bad escape');
}

/** Another site's page must not act with a user's cookie, or from inside their network. */
function checkOrigin({ api: { settings }, request: { headers }, response }: Exchange): void {
  const { origin } = headers;
  if (origin === undefined || headers['sec-fetch-site'] === 'same-origin') return;
  if (URL.canParse(origin) && new URL(origin).host === headers.host) return;
  if (!settings.origins.includes(origin)) throw new HttpError(403, 'this origin is not in cors_origins');
  response
    .setHeader('Access-Control-Allow-Origin', origin)
    .setHeader('Access-Control-Allow-Credentials', 'true')
    .setHeader('Access-Control-Allow-Methods', 'GET, POST')
    .setHeader('Access-Control-Allow-Headers', 'Cache-Control, Content-Type, X-Auth-Token, X-Requested-With')
    .setHeader('Access-Control-Expose-Headers', 'X-Auth-Token');
}

export function makeRouter(settings: Settings): (exchange: Exchange) => Promise<void> {
  const { prefix, staticFolder, appFile } = settings;
  const app = appFile === undefined ? undefined : appPage(appFile);
  const mounts: Mount[] = [
    [[], root],
    ...Object.entries(NAMED).map(([name, route]): Mount => [[name], route]),
    [settings.hookPath, hook],
    ...(staticFolder === undefined ? [] : [[settings.staticPath, staticFiles(staticFolder)] as const]),
    ...(app ? [[settings.appPath, app] as const] : []),
  ];

  return async (exchange) => {
    const { request, response } = exchange;
    const [path = '', query] = (request.url ?? '').split(/\?(.*)/s);
    const whole = stepsOf(path);
    const steps = whole.slice(prefix.length);
    const fits = ([at, { depth = 0 }]: Mount): boolean => startsWith(steps, at) && steps.length - at.length <= depth;
    const [at, found] = (startsWith(whole, prefix) && mounts.find(fits)) || [];
    if (!at || !found) throw new HttpError(404, 'there is no such route');
    checkOrigin(exchange);

    const method = request.method === 'HEAD' ? 'GET' : request.method;
    // As in Salt, a browser that opens an address of the API gets the application.
    const route = app && method === 'GET' && !found.isRaw && acceptedTypes(request)[0] === 'text/html' ? app : found;
    response.setHeader('Allow', [route.GET && 'GET, HEAD', route.POST && 'POST'].filter(Boolean).join(', '));
    if (method === 'OPTIONS') return void response.writeHead(204).end();
    const action = method === 'GET' || method === 'POST' ? route[method] : undefined;
    if (!action) throw new HttpError(405, `this route does not take ${request.method}`);
    if (!route.isRaw && !formatFor(request)) throw new HttpError(406, 'accept application/json or application/x-yaml');
    await action(exchange, { rest: steps.slice(at.length), query: new URLSearchParams(query) });
  };
}
