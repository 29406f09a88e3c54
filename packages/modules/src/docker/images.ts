import { readFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';
import type { Context } from '@salt-ts/catalog/internal';
import { isDict, str } from '@salt-ts/core/internal';
import { type Engine, type Json, route } from './engine.js';

export type Image = { Id: string; RepoTags: string[] | null; Config: Json | null };

/** A reference with its tag: without one, the engine would pull every tag. */
export function withTag(name: string, tag = 'latest'): string {
  return /[:@][^/]*$/.test(name) ? name : `${name}:${tag}`;
}

export function findImage(engine: Engine, name: string): Promise<Image | undefined> {
  return engine.find(route`/images/${name}/json`);
}

function hostOf(registry: string): string {
  return (registry.replace(/^\w+:\/\//, '').split('/')[0] ?? '').replace(/^(?:index\.docker\.io|hub)$/, 'docker.io');
}

/** The login for an image's registry: from the pillar's `docker-registries`, or as `docker login` stored it. */
async function loginFor(context: Context, image: string): Promise<Json | undefined> {
  const host = hostOf(/^([^/]*[.:][^/]*|localhost)\//.exec(image)?.[1] ?? 'docker.io');
  for (const [key, registries] of await context.pillar()) {
    if (!/(?:^|-)docker-registries$/.test(str(key)) || !isDict(registries)) continue;
    for (const [registry, login] of registries) {
      if (hostOf(str(registry)) !== host || !isDict(login)) continue;
      return { username: str(login.get('username') ?? ''), password: str(login.get('password') ?? '') };
    }
  }
  const file = join(process.env['DOCKER_CONFIG'] ?? join(homedir(), '.docker'), 'config.json');
  const stored = await readFile(file, 'utf8')
    .then((text) => (JSON.parse(text) as { auths?: Record<string, { auth?: string }> }).auths)
    .catch(() => undefined);
  const auth = Object.entries(stored ?? {}).find(([registry]) => hostOf(registry) === host)?.[1].auth;
  if (!auth) return undefined;
  const [username = '', ...password] = Buffer.from(auth, 'base64').toString().split(':');
  return { username, password: password.join(':') };
}

export async function timed(work: () => Promise<Json>): Promise<Json> {
  const started = Date.now();
  return { ...(await work()), Time_Elapsed: (Date.now() - started) / 1000 };
}

export function pullImage(context: Context, engine: Engine, name: string): Promise<Json> {
  return timed(async () => {
    const login = await loginFor(context, name);
    // The engine wants the URL-safe alphabet, with padding.
    const token =
      login && Buffer.from(JSON.stringify(login)).toString('base64').replaceAll('+', '-').replaceAll('/', '_');
    const messages = await engine.progress('/images/create', {
      query: { fromImage: withTag(name) },
      headers: token ? { 'x-registry-auth': token } : {},
    });
    const layers = Object.entries({ Already_Pulled: 'Already exists', Pulled: 'Pull complete' })
      .map(
        ([key, status]) => [key, messages.filter((one) => one['status'] === status).map((one) => one['id'])] as const,
      )
      .filter(([, ids]) => ids.length > 0);
    const summary = messages.findLast((one) => one['status']?.startsWith('Status: '))?.['status'];
    return {
      ...(layers.length > 0 && { Layers: Object.fromEntries(layers) as Json }),
      ...(summary && { Status: summary.slice('Status: '.length) }),
      retcode: 0,
    };
  });
}

export async function removeImages(
  engine: Engine,
  names: readonly string[],
  force: boolean,
  prune = true,
): Promise<Json> {
  const events: { Deleted?: string; Untagged?: string }[] = [];
  for (const name of names) {
    events.push(
      ...(await engine.json<typeof events>('DELETE', route`/images/${name}`, { query: { force, noprune: !prune } })),
    );
  }
  return {
    Layers: events.flatMap((one) => one.Deleted ?? []),
    Tags: events.flatMap((one) => one.Untagged ?? []),
    retcode: 0,
  };
}
