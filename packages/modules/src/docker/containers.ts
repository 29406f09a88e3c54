import type { ContainerSettings } from './container-options.js';
import { type Engine, EngineError, type Json, route } from './engine.js';

export type Container = {
  Id: string;
  Name: string;
  Image: string;
  State: { Running: boolean; Paused: boolean };
  Config: Json;
  HostConfig: Json;
  NetworkSettings: { Networks: Record<string, Json> | null };
};

export async function findContainer(engine: Engine, name: string): Promise<Container | undefined> {
  const found = await engine.find<Container>(route`/containers/${name}/json`);
  // The engine also takes the start of an ID, so that `db` could find a stranger.
  return found && (found.Name === `/${name}` || /^[\da-f]{12,}$/.test(name)) ? found : undefined;
}

export async function getContainer(engine: Engine, name: string): Promise<Container> {
  const found = await findContainer(engine, name);
  if (!found) throw new EngineError(404, `there is no container ${name}`);
  return found;
}

export function stateOf(container: Container | undefined): 'running' | 'paused' | 'stopped' | null {
  if (!container) return null;
  return container.State.Paused ? 'paused' : container.State.Running ? 'running' : 'stopped';
}

export async function createContainer(
  engine: Engine,
  name: string | undefined,
  image: string,
  { Config, HostConfig }: ContainerSettings,
): Promise<{ Id: string; Warnings: string[] | null }> {
  return engine.json('POST', '/containers/create', { query: { name }, body: { ...Config, Image: image, HostConfig } });
}

export async function command(
  engine: Engine,
  id: string,
  verb: 'start' | 'stop' | 'restart' | 'kill' | 'pause' | 'unpause' | 'rename',
  query: Record<string, string | number | undefined> = {},
): Promise<void> {
  // The engine answers a stop only when the container's grace period is over.
  await engine.bytes('POST', route`/containers/${id}/${verb}`, {
    query,
    patient: verb === 'stop' || verb === 'restart',
  });
}

export async function stopContainer(engine: Engine, container: Container, seconds: number | undefined): Promise<void> {
  if (container.State.Paused) await command(engine, container.Id, 'unpause');
  if (container.State.Running) await command(engine, container.Id, 'stop', { t: seconds });
}

export async function removeContainer(
  engine: Engine,
  container: Container,
  force = false,
  v = false,
): Promise<string[]> {
  try {
    await engine.bytes('DELETE', route`/containers/${container.Id}`, { query: { force, v } });
  } catch (error) {
    // One that removes itself when it stops is gone, or going, by now.
    const mayBeGone = error instanceof EngineError && container.HostConfig['AutoRemove'];
    if (!mayBeGone || !(error.status === 404 || error.message.includes('already in progress'))) throw error;
    await engine
      .bytes('POST', route`/containers/${container.Id}/wait`, { query: { condition: 'removed' } })
      .catch(() => {});
  }
  return [container.Id];
}

/** Without a terminal, output comes in frames: a byte for the stream, three unused, and four for the length. */
export function unframe(bytes: Buffer): string {
  const pieces: Buffer[] = [];
  for (let at = 0; at + 8 <= bytes.length;) pieces.push(bytes.subarray(at + 8, (at += 8 + bytes.readUInt32BE(at + 4))));
  return Buffer.concat(pieces).toString();
}
