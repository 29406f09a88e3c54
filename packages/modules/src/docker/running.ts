import { randomBytes } from 'node:crypto';
import { type Args, type dockerContainerStateSpecs, pending, type Phases, settled } from '@salt-ts/catalog/internal';
import { messageOf } from '@salt-ts/core/internal';
import { containerSettings } from './container-options.js';
import {
  command,
  type Container,
  createContainer,
  findContainer,
  getContainer,
  removeContainer,
  stateOf,
  stopContainer,
} from './containers.js';
import { containerDrift, isWithin } from './drift.js';
import { onEngine } from './engine-phases.js';
import type { Engine, Json } from './engine.js';
import { findImage, type Image, pullImage } from './images.js';
import { connect, disconnect, wantedEndpoints } from './networks.js';

type Wanted = Args<typeof dockerContainerStateSpecs.running.params>;

interface Facts {
  readonly old: Container | undefined;
  readonly image: Image | undefined;
}

interface Steps extends Facts {
  readonly creates: boolean;
  readonly signal: string | undefined;
  readonly changes: Json;
}

/** The networks to join, leave or join anew, each with its old and new settings. Without `networks` there are none. */
function networkDrift(
  { networks }: Wanted,
  container: Container,
): Record<string, { old: Json | null; new: Json | null }> {
  if (networks === undefined) return {};
  const [wanted, actual] = [
    wantedEndpoints(networks),
    new Map(Object.entries(container.NetworkSettings.Networks ?? {})),
  ];
  const differing = [...new Set([...wanted.keys(), ...actual.keys()])].filter(
    (name) => !wanted.has(name) || !actual.has(name) || !isWithin(wanted.get(name), actual.get(name)),
  );
  return Object.fromEntries(
    differing.map((name) => [name, { old: actual.get(name) ?? null, new: wanted.get(name) ?? null }]),
  );
}

async function joinNetworks(engine: Engine, args: Wanted, id: string): Promise<void> {
  for (const [name, endpoint] of Object.entries(networkDrift(args, await getContainer(engine, id)))) {
    if (endpoint.old) await disconnect(engine, name, id);
    if (endpoint.new) await connect(engine, name, id, endpoint.new);
  }
}

/** The old container goes only once the engine has accepted the new one. */
async function replace(engine: Engine, args: Wanted, old: Container | undefined): Promise<string> {
  const name = old ? `${args.name}-${randomBytes(4).toString('hex')}` : args.name;
  const { Id } = await createContainer(engine, name, args.image, containerSettings(args));
  try {
    await joinNetworks(engine, args, Id);
    if (!old) return Id;
    await stopContainer(engine, old, args.shutdown_timeout);
    await removeContainer(engine, old);
  } catch (error) {
    await removeContainer(engine, await getContainer(engine, Id), true, true);
    throw error;
  }
  await command(engine, Id, 'rename', { name: args.name });
  return Id;
}

export function running(isTriggered: boolean): Phases<Wanted> {
  return onEngine<Wanted, Facts, Steps>({
    inspect: async (engine, { name, image }) => ({
      old: await findContainer(engine, name),
      image: await findImage(engine, image),
    }),
    plan(args, { old, image }) {
      const settings = containerSettings(args);
      const subject = `The container ${args.name}`;
      if (!old)
        return pending({ old, image, creates: true, signal: undefined, changes: {} }, `${subject} would be created`);
      const isForced = args.force || (isTriggered && args.watch_action === 'force');
      const hasOtherImage = old.Image !== image?.Id;
      const drift = containerDrift(settings, old, image?.Config ?? {});
      const creates = isForced || hasOtherImage || Object.keys(drift).length > 0;
      const signal = isTriggered && !creates && stateOf(old) === 'running' ? args.watch_action : undefined;
      const Networks = networkDrift(args, old);
      const container = { ...drift, ...(Object.keys(Networks).length > 0 && { Networks }) };
      const changes = {
        ...(isForced && { forced_update: true }),
        ...(hasOtherImage && { image: { old: old.Image, new: image?.Id ?? args.image } }),
        ...(Object.keys(container).length > 0 && { container }),
        ...(signal && { signal }),
        ...(args.start && stateOf(old) !== 'running' && { state: { old: stateOf(old), new: 'running' } }),
      };
      if (Object.keys(changes).length === 0) return settled(`${subject} is as it should be`);
      return pending(
        { old, image, creates, signal, changes },
        `${subject} would be ${creates ? 'replaced' : 'changed'}`,
        changes,
      );
    },
    async apply(engine, args, { old, image, creates, signal, changes: planned }, context) {
      const changes = { ...planned };
      if (!image) changes['image'] = await pullImage(context, engine, args.image);
      const id = creates || !old ? await replace(engine, args, old) : old.Id;
      if (creates) changes['container_id'] = { ...(old && { removed: [old.Id] }), added: id };
      else await joinNetworks(engine, args, id);
      let fault = '';
      try {
        if (signal) await command(engine, id, 'kill', { signal });
        if (args.start) await command(engine, id, !creates && old?.State.Paused ? 'unpause' : 'start');
      } catch (error) {
        fault = messageOf(error);
      }
      const state = stateOf(await findContainer(engine, id));
      if (state === stateOf(old)) delete changes['state'];
      else changes['state'] = { old: stateOf(old), new: state };
      if (args.start && state !== 'running') fault ||= 'it stopped at once';
      const comment = `The container ${args.name} was ${creates ? (old ? 'replaced' : 'created') : 'changed'}`;
      return { result: fault === '', comment: fault ? `${comment}, but ${fault}` : comment, changes };
    },
  });
}
