import { Config } from '@salt-ts/config/internal';
import { type Dict, dict, isDict, numeric } from '@salt-ts/core/internal';
import { Cluster, Redis } from 'ioredis';
import { type Attempt, json, type Returner, type Sender, textOf } from '../returner.js';

const defaults = dict({ host: 'salt', port: 6379, db: 0 });
const DAY_SECONDS = 86_400;

export default {
  results: sender((client, result, seconds) => {
    const [id, jid] = [textOf(result, 'id'), textOf(result, 'jid')];
    return [
      client.hset(`ret:${jid}`, id, json(result)),
      seconds > 0 && client.expire(`ret:${jid}`, seconds),
      client.set(`${id}:${textOf(result, 'fun')}`, jid),
      client.sadd('minions', id),
    ];
  }),
  loads: sender((client, load, seconds) => {
    const key = `load:${textOf(load, 'jid')}`;
    return [seconds > 0 ? client.setex(key, seconds, json(load)) : client.set(key, json(load))];
  }),
} satisfies Returner;

/** Every command is safe to repeat. */
function sender(commands: (client: Redis | Cluster, record: Dict, keepSeconds: number) => unknown[]): Sender {
  return {
    defaults,
    async send(records, attempt) {
      const seconds = Math.ceil(Number(numeric(attempt.opts.get('keep_jobs_seconds')) ?? DAY_SECONDS));
      const client = await connect(attempt);
      await Promise.all(records.flatMap((record) => commands(client, record, seconds)));
    },
  };
}

async function connect({ settings, signal }: Attempt): Promise<Redis | Cluster> {
  const once = { lazyConnect: true, enableOfflineQueue: false };
  const login = { protocol: 2, ...(settings.flag('password') && { password: settings.text('password') }) } as const;
  const isCluster = settings.flag('cluster_mode');
  const address = settings.flag('unix_socket_path') ? { path: settings.text('unix_socket_path') } : addressIn(settings);
  // A cluster that fails the ready check leaves `connect` pending for ever. Without it, the commands say what is wrong.
  const client = isCluster
    ? new Cluster(startupNodes(settings), {
        lazyConnect: true,
        enableReadyCheck: false,
        clusterRetryStrategy: () => null,
        redisOptions: login,
      })
    : new Redis({ ...once, ...login, ...address, retryStrategy: () => null });
  signal.addEventListener('abort', () => client.disconnect());
  // The event has the cause. The rejection says only that the connection closed.
  let cause: unknown;
  client.on('error', (error: unknown) => (cause ??= error));
  await client.connect().catch((error: unknown) => Promise.reject((cause ?? error) as Error));
  if (!isCluster && settings.number('db') !== 0) await client.select(settings.number('db'));
  return client;
}

function addressIn(settings: Config): { host: string; port: number } {
  return { host: settings.text('host'), port: settings.port('port') };
}

function startupNodes(settings: Config): { host: string; port: number }[] {
  const nodes = settings.opts.get('startup_nodes') ?? settings.opts.get('cluster.startup_nodes');
  if (!Array.isArray(nodes) || nodes.length === 0 || !nodes.every(isDict))
    throw settings.invalid('cluster.startup_nodes', 'must be a list of mappings with a host and a port');
  return nodes.map((node) => addressIn(new Config(node)));
}
