import { type Context, dockerFunctionSpecs, implementFunctions } from '@salt-ts/catalog/internal';
import { type Data, type Dict, str, strftime } from '@salt-ts/core/internal';
import { containerSettings } from './container-options.js';
import * as containers from './containers.js';
import { Engine, type Json, route } from './engine.js';
import { findImage, pullImage, removeImages, timed } from './images.js';
import * as networks from './networks.js';
import { texts } from './options.js';
import { createVolume, removeVolume } from './volumes.js';

type Run<A> = (context: Context, args: A) => Promise<Data>;
type Summary = Json & { Id: string; Created: number; Names?: string[]; RepoTags?: string[] | null };

function using<A extends object>(work: (engine: Engine, args: A, context: Context) => Promise<Data>): Run<A> {
  return async (context, args) =>
    work(await Engine.open(context, 'client_timeout' in args ? Number(args.client_timeout) : undefined), args, context);
}

function filterText(filters: Dict | undefined): string | undefined {
  return filters && JSON.stringify(Object.fromEntries(Array.from(filters, ([key, value]) => [str(key), texts(value)])));
}

function listContainers(engine: Engine, all: boolean, filters?: Dict): Promise<Summary[]> {
  return engine.json('GET', '/containers/json', { query: { all, filters: filterText(filters) } });
}

function listImages(engine: Engine, all: boolean): Promise<Summary[]> {
  return engine.json('GET', '/images/json', { query: { all } });
}

function tagsOf({ RepoTags }: Summary): string[] {
  return RepoTags?.filter((tag) => tag !== '<none>:<none>') ?? [];
}

async function byId(engine: Engine, kind: string, summaries: readonly Summary[], verbose: boolean): Promise<Json> {
  const described: Json = {};
  for (const { Id, Created, ...rest } of summaries) {
    described[Id] = {
      ...rest,
      Time_Created_Epoch: Created,
      Time_Created_Local: strftime('%Y-%m-%d %H:%M:%S %Z', new Date(Created * 1000)),
      ...(verbose && { Info: await engine.json('GET', route`/${kind}/${Id}/json`) }),
    };
  }
  return described;
}

/** Moves a container to another state, and reports the old and the new. */
function moving(
  verb: 'start' | 'stop' | 'restart' | 'kill' | 'pause' | 'unpause',
  goal: string,
): Run<{ name: string; timeout?: number | undefined; unpause?: boolean }> {
  return using(async (engine, { name, timeout, unpause }) => {
    const container = await containers.getContainer(engine, name);
    const old = containers.stateOf(container);
    if (old === 'paused' && verb === 'stop' && !unpause) {
      return { result: false, state: { old, new: old }, comment: `${name} is paused: unpause=True stops it anyway` };
    }
    if (verb === 'stop') await containers.stopContainer(engine, container, timeout);
    else if (old !== goal || verb === 'restart') await containers.command(engine, container.Id, verb, { t: timeout });
    const now = containers.stateOf(await containers.findContainer(engine, name));
    return {
      result: (now ?? 'stopped') === goal,
      state: { old, new: now },
      ...(verb === 'restart' && { restarted: true }),
    };
  });
}

export default implementFunctions(dockerFunctionSpecs, {
  version: using(async (engine) => {
    const versions = await engine.json<Record<string, string>>('GET', '/version');
    const numbers = (key: string): number[] =>
      /^[\d.]*/
        .exec(versions[key] ?? '')?.[0]
        .split('.')
        .map(Number) ?? [];
    return { ...versions, VersionInfo: numbers('Version'), ApiVersionInfo: numbers('ApiVersion') };
  }),
  info: using((engine) => engine.json('GET', '/info')),

  ps: using(async (engine, args) =>
    byId(engine, 'containers', await listContainers(engine, args.all, args.filters), args.verbose),
  ),
  list_containers: using(async (engine, { all }) =>
    (await listContainers(engine, all)).flatMap(({ Names = [] }) => Names.map((name) => name.slice(1))).sort(),
  ),
  exists: using(async (engine, { name }) => (await containers.findContainer(engine, name)) !== undefined),
  state: using(async (engine, { name }) => containers.stateOf(await containers.getContainer(engine, name))),
  inspect: using(
    async (engine, { name }) =>
      (await containers.findContainer(engine, name)) ?? engine.json('GET', route`/images/${name}/json`),
  ),
  inspect_container: using((engine, { name }) => engine.json('GET', route`/containers/${name}/json`)),
  logs: using(async (engine, { name, ...query }) => {
    const { Id, Config } = await containers.getContainer(engine, name);
    const bytes = await engine.bytes('GET', route`/containers/${Id}/logs`, { query });
    return Config['Tty'] ? bytes.toString() : containers.unframe(bytes);
  }),
  create: using((engine, args, context) =>
    timed(async () => {
      const settings = containerSettings(args);
      if (!(await findImage(engine, args.image))) await pullImage(context, engine, args.image);
      const created = await containers.createContainer(engine, args.name, args.image, settings);
      if (args.start) await containers.command(engine, created.Id, 'start');
      const Name = args.name ?? (await containers.getContainer(engine, created.Id)).Name.slice(1);
      return { ...created, Name, ...(args.start && { Started: true }) };
    }),
  ),
  start: moving('start', 'running'),
  stop: moving('stop', 'stopped'),
  restart: moving('restart', 'running'),
  kill: moving('kill', 'stopped'),
  pause: moving('pause', 'paused'),
  unpause: moving('unpause', 'running'),
  signal: using(async (engine, { name, signal }) => {
    await containers.command(engine, (await containers.getContainer(engine, name)).Id, 'kill', { signal });
    return true;
  }),
  rm: using(async (engine, { name, force, volumes, stop, timeout }) => {
    const container = await containers.getContainer(engine, name);
    if (stop) await containers.stopContainer(engine, container, timeout);
    return containers.removeContainer(engine, container, force, volumes);
  }),

  images: using(async (engine, { all, verbose }) => {
    const shown = (await listImages(engine, all)).filter((image) => all || tagsOf(image).length > 0);
    return byId(engine, 'images', shown, verbose);
  }),
  list_tags: using(async (engine) => (await listImages(engine, false)).flatMap(tagsOf).sort()),
  inspect_image: using((engine, { name }) => engine.json('GET', route`/images/${name}/json`)),
  resolve_image_id: using(async (engine, { name }) => (await findImage(engine, name))?.Id ?? false),
  pull: using((engine, { image }, context) => pullImage(context, engine, image)),
  rmi: using((engine, { name, more, force, prune }) => removeImages(engine, [name, ...more.map(str)], force, prune)),

  networks: using((engine, { names, ids }) =>
    engine.json('GET', '/networks', { query: { filters: JSON.stringify({ name: names, id: ids }) } }),
  ),
  inspect_network: using((engine, { network_id }) => engine.json('GET', route`/networks/${network_id}`)),
  create_network: using((engine, args) => networks.createNetwork(engine, args.name, networks.networkSettings(args))),
  remove_network: using((engine, { network_id }) => networks.removeNetwork(engine, network_id)),
  connect_container_to_network: using((engine, { container, net_id, options }) =>
    networks.connect(engine, net_id, container, networks.endpointSettings(options)),
  ),
  disconnect_container_from_network: using((engine, args) =>
    networks.disconnect(engine, args.network_id, args.container),
  ),

  volumes: using((engine, { filters }) => engine.json('GET', '/volumes', { query: { filters: filterText(filters) } })),
  inspect_volume: using((engine, { name }) => engine.json('GET', route`/volumes/${name}`)),
  create_volume: using((engine, args) => createVolume(engine, args)),
  remove_volume: using((engine, { name }) => removeVolume(engine, name)),
});
