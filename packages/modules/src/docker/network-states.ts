import { dockerNetworkStateSpecs, implementStates, pending, settled } from '@salt-ts/catalog/internal';
import { messageOf } from '@salt-ts/core/internal';
import { splitCommas } from '../host/operands.js';
import { findContainer, getContainer } from './containers.js';
import { isWithin } from './drift.js';
import { onEngine } from './engine-phases.js';
import type { Engine, Json } from './engine.js';
import {
  connect,
  createNetwork,
  disconnect,
  findNetwork,
  type Network,
  networkSettings,
  removeNetwork,
} from './networks.js';

interface Steps {
  readonly old: Network | undefined;
  /** Absent when the network can stay. */
  readonly settings: Json | undefined;
  readonly connected: string[];
  readonly reconnected: string[];
  readonly disconnected: string[];
  readonly changes: Json;
}

function members(network: Network | undefined): string[] {
  return Object.values(network?.Containers ?? {}).map(({ Name }) => Name);
}

function drift(settings: Json, network: Network): Json {
  const differing = Object.entries(settings).filter(([field, value]) => !isWithin(value, network[field]));
  return Object.fromEntries(differing.map(([field, value]) => [field, { old: network[field] ?? null, new: value }]));
}

/** What a container was asked to be on a network, as opposed to what the engine gave it. */
async function endpointOf(engine: Engine, container: string, network: string): Promise<Json> {
  const endpoint = (await getContainer(engine, container)).NetworkSettings.Networks?.[network] ?? {};
  return Object.fromEntries(['Aliases', 'Links', 'IPAMConfig'].map((field) => [field, endpoint[field] ?? null]));
}

export default implementStates(dockerNetworkStateSpecs, {
  present: onEngine({
    async inspect(engine, { name, containers = [] }) {
      const named = splitCommas(containers).map(
        async (one) => (await findContainer(engine, one))?.Name.slice(1) ?? one,
      );
      return { wanted: await Promise.all(named), old: await findNetwork(engine, name) };
    },
    plan(args, { wanted, old }) {
      const settings = networkSettings(args);
      const differences = old ? drift(settings, old) : {};
      const isNew = !old || Object.keys(differences).length > 0;
      const disconnected = args.reconnect ? [] : members(old).filter((one) => !wanted.includes(one));
      const moves = {
        connected: wanted.filter((one) => !members(old).includes(one)),
        reconnected: isNew ? members(old).filter((one) => !disconnected.includes(one)) : [],
        disconnected,
      };
      const changes = {
        ...(isNew && (old ? { [args.name]: differences, recreated: true } : { created: true })),
        ...Object.fromEntries(Object.entries(moves).filter(([, names]) => names.length > 0)),
      };
      if (Object.keys(changes).length === 0) return settled(`The network ${args.name} is as it should be`);
      const steps: Steps = { old, settings: isNew ? settings : undefined, ...moves, changes };
      return pending(steps, `The network ${args.name} would be ${old ? 'changed' : 'created'}`, old && changes);
    },
    async apply(engine, { name }, { old, settings, connected, reconnected, disconnected, changes }: Steps) {
      const endpoints = new Map<string, Json>();
      for (const one of reconnected) endpoints.set(one, await endpointOf(engine, one, name));
      for (const one of [...disconnected, ...reconnected]) await disconnect(engine, name, one);
      if (settings && old) await removeNetwork(engine, old.Id);
      if (settings) await createNetwork(engine, name, settings);
      // One container that cannot join must not leave the others cut off.
      const faults: string[] = [];
      for (const one of [...reconnected, ...connected]) {
        await connect(engine, name, one, endpoints.get(one)).catch((error: unknown) =>
          faults.push(`${one}: ${messageOf(error)}`),
        );
      }
      const comment = [`The network ${name} was ${old ? 'changed' : 'created'}`, ...faults].join('\n');
      return { result: faults.length === 0, comment, changes };
    },
  }),
  absent: onEngine({
    inspect: (engine, { name }) => findNetwork(engine, name),
    plan: ({ name }, found) =>
      found ? pending(found, `The network ${name} would be removed`) : settled(`There is no network ${name}`),
    async apply(engine, { name }, network: Network) {
      const disconnected = members(network);
      for (const one of disconnected) await disconnect(engine, network.Id, one);
      const changes = {
        ...(disconnected.length > 0 && { disconnected }),
        removed: await removeNetwork(engine, network.Id),
      };
      return { result: true, comment: `The network ${name} was removed`, changes };
    },
  }),
});
