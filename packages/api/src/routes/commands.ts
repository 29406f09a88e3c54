import { type Data, type Dict, dict, isDict, str, traverse, type Value } from '@salt-ts/core/internal';
import { CLIENTS, runCommands } from '../clients.js';
import { HttpError } from '../errors.js';
import { type Exchange, LOGIN_BODY_BYTES, type UserSession } from '../exchange.js';
import { chunksOf, credentialsIn } from '../lowstate.js';
import { tarOf } from '../tar.js';
import type { Route } from './route.js';

async function runOne(
  exchange: Exchange,
  command: Record<string, Data | undefined>,
  session?: UserSession,
): Promise<Value> {
  return (await runCommands(exchange, [dict(command)], session ?? (await exchange.byToken())))[0] ?? null;
}

/** The return of a wheel call, which must have worked. */
function wheelReturn(called: Value): Value {
  const value = traverse(called, 'data:return') ?? null;
  if (traverse(called, 'data:success') !== true) throw new HttpError(400, str(value));
  return value;
}

/** For the routes that need no session: a command brings its own token or password. */
function sessionOf(exchange: Exchange, chunk: Dict): Promise<UserSession> {
  const token = chunk.get('token');
  return token ? exchange.byToken(str(token)) : exchange.byPassword(credentialsIn(chunk));
}

export const root: Route = {
  GET: (exchange) => exchange.send({ return: 'Welcome', clients: [...CLIENTS.keys()] }),
  async POST(exchange) {
    // First, so that a stranger's body is never read.
    const session = await exchange.byToken();
    exchange.send({ return: await runCommands(exchange, chunksOf(await exchange.body()), session) });
  },
};

export const run: Route = {
  async POST(exchange) {
    const chunks = chunksOf(await exchange.body());
    exchange.send({ return: await runCommands(exchange, chunks, (chunk) => sessionOf(exchange, chunk)) });
  },
};

export const minions: Route = {
  depth: 1,
  async GET(exchange, { rest: [tgt = '*'] }) {
    exchange.send({ return: [await runOne(exchange, { client: 'local', tgt, fun: 'grains.items' })] });
  },
  async POST(exchange) {
    const session = await exchange.byToken();
    const chunks = chunksOf(await exchange.body()).map((chunk) => chunk.set('client', 'local_async'));
    const started = await runCommands(exchange, chunks, session);
    const base = ['', ...exchange.api.settings.prefix, 'jobs'].join('/');
    const jids = started.flatMap((job) => traverse(job, 'jid') ?? []);
    exchange.send({ return: started, _links: { jobs: jids.map((jid) => ({ href: `${base}/${str(jid)}` })) } }, 202);
  },
};

export const jobs: Route = {
  depth: 1,
  async GET(exchange, { rest: [jid] }) {
    const fun = jid === undefined ? 'jobs.list_jobs' : 'jobs.list_job';
    const found = await runOne(exchange, { client: 'runner', fun, jid });
    if (jid === undefined) return exchange.send({ return: [found] });
    const results = traverse(found, 'Result');
    const returns = Array.from(
      isDict(results) ? results : [],
      ([id, result]) => [id, traverse(result, 'return') ?? null] as const,
    );
    exchange.send({ info: [found], return: [new Map(returns)] });
  },
};

export const keys: Route = {
  depth: 1,
  async GET(exchange, { rest: [match] }) {
    const fun = match === undefined ? 'key.list_all' : 'key.finger';
    exchange.send({ return: wheelReturn(await runOne(exchange, { client: 'wheel', fun, match })) });
  },
  async POST(exchange) {
    const [chunk = dict()] = chunksOf(await exchange.body(LOGIN_BODY_BYTES));
    const bringsLogin = chunk.has('password') || chunk.has('token');
    const session = await (bringsLogin ? sessionOf(exchange, chunk) : exchange.byToken());
    const [id_, force] = [chunk.get('mid') ?? chunk.get('id_'), /^(true|1)$/i.test(str(chunk.get('force') ?? ''))];
    const pair = wheelReturn(await runOne(exchange, { client: 'wheel', fun: 'key.gen_accept', id_, force }, session));
    const [pub, priv] = [traverse(pair, 'pub'), traverse(pair, 'priv')];
    if (!pub || !priv) throw new HttpError(409, 'this id has an accepted key already; force=true replaces it');
    exchange.response.setHeader(
      'Content-Disposition',
      `attachment; filename="saltkeys-${encodeURIComponent(str(id_ ?? ''))}.tar"`,
    );
    exchange.sendBytes(tarOf({ 'minion.pub': str(pub), 'minion.pem': str(priv) }), 'application/x-tar');
  },
};
