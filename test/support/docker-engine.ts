import { createHash, randomBytes } from 'node:crypto';
import { createServer, type IncomingMessage } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

type Json = ReturnType<typeof JSON.parse>;
type Answer = [status: number, body?: unknown];

const IMAGE_CONFIG = { Cmd: ['serve'], Env: ['PATH=/bin'], Labels: { maker: 'image' }, ExposedPorts: { '80/tcp': {} } };
const HOST_DEFAULTS = { NetworkMode: 'bridge', ShmSize: 2 ** 26, RestartPolicy: { Name: 'no', MaximumRetryCount: 0 } };

const refusal = (status: number, message: string): Answer => [status, { message }];
const newId = () => randomBytes(32).toString('hex');
const tagged = (name: string) => (/:[^/]*$/.test(name) ? name : `${name}:latest`);

/** A stand-in for a Docker engine, which keeps to the paths, statuses and shapes of the Engine API's reference. */
export class StandInEngine {
  /** What each reference would pull: any text that tells versions apart. */
  readonly registry = new Map<string, string>();
  readonly images = new Map<string, Json>();
  readonly containers = new Set<Json>();
  readonly networks = new Map<string, Json>();
  readonly volumes = new Map<string, Json>();
  /** Every request but the GETs. */
  readonly writes: { line: string; headers: IncomingMessage['headers']; body: Buffer }[] = [];

  /** Serves until the current test ends. */
  async listen(socket: string) {
    const server = createServer((request, response) => {
      void buffer(request).then((body) => {
        const { method = '', url = '', headers } = request;
        if (method !== 'GET') this.writes.push({ line: `${method} ${decodeURIComponent(url)}`, headers, body });
        const [status, answer] = this.#answer(method, new URL(url, 'http://engine'), body);
        response.writeHead(status).end(Buffer.isBuffer(answer) ? answer : JSON.stringify(answer));
      });
    });
    await new Promise<void>((ready) => server.listen(socket, ready));
    onTestFinished(() => void server.close());
  }

  container(name: string) {
    const all = [...this.containers];
    return all.find(({ Name }) => Name === `/${name}`) ?? all.find(({ Id }) => Id.startsWith(name));
  }

  #answer(method: string, { pathname, searchParams }: URL, body: Buffer): Answer {
    const [, kind, name = '', action = method] = pathname.split('/').map(decodeURIComponent);
    const query = Object.fromEntries(searchParams);
    if (kind === 'version') return [200, { Version: '27.3.1', ApiVersion: '1.47' }];
    if (kind === 'build') return this.#store(query.t ?? '', body, { stream: 'Successfully built' });
    if (kind === 'images') return this.#image(name, action, query, body);
    const json = JSON.parse(body.toString() || '{}');
    if (kind === 'containers') return this.#container(name, action, query, json);
    return kind === 'networks' ? this.#network(name, action, json) : this.#volume(name, action, json);
  }

  #store(reference: string, content: string | Uint8Array, ...messages: object[]): Answer {
    const Id = `sha256:${createHash('sha256').update(content).digest('hex')}`;
    this.images.set(reference, { Id, Created: 0, RepoTags: [reference], Config: IMAGE_CONFIG });
    return [200, Buffer.from(messages.map((message) => `${JSON.stringify(message)}\r\n`).join(''))];
  }

  #image(name: string, action: string, query: Json, body: Buffer): Answer {
    if (name === 'json') return [200, [...this.images.values()]];
    if (name === 'load') return this.#store('saved:1', body, { stream: 'Loaded image: saved:1\n' });
    if (name === 'create') {
      const content = this.registry.get(query.fromImage);
      if (content === undefined) return [200, { error: 'manifest unknown' }];
      return this.#store(
        query.fromImage,
        content,
        { status: 'Pull complete', id: 'layer1' },
        { status: 'Status: Downloaded' },
      );
    }
    const image = this.images.get(tagged(name));
    if (!image) return refusal(404, `No such image: ${name}`);
    if (action === 'json') return [200, image];
    if (action === 'tag') this.images.set(`${query.repo}:${query.tag}`, image);
    else this.images.delete(tagged(name));
    return action === 'tag' ? [201] : [200, [{ Untagged: name }, { Deleted: image.Id }]];
  }

  #create(name: string, { HostConfig, ...Config }: Json): Answer {
    const image = this.images.get(tagged(Config.Image));
    if (!image) return refusal(404, `No such image: ${Config.Image}`);
    if (HostConfig.Memory < 6 * 2 ** 20) return refusal(400, 'Minimum memory limit allowed is 6MB');
    const Id = newId();
    this.containers.add({
      Id,
      Name: `/${name}`,
      Image: image.Id,
      State: { Running: false, Paused: false },
      Config: {
        ...IMAGE_CONFIG,
        Hostname: Id.slice(0, 12),
        ...Config,
        Env: [...(Config.Env ?? []), ...IMAGE_CONFIG.Env],
        Labels: { ...IMAGE_CONFIG.Labels, ...Config.Labels },
        ExposedPorts: { ...IMAGE_CONFIG.ExposedPorts, ...Config.ExposedPorts },
      },
      HostConfig: { ...HOST_DEFAULTS, ...HostConfig },
      NetworkSettings: { Networks: { bridge: {} } },
    });
    return [201, { Id, Warnings: [] }];
  }

  #container(name: string, action: string, query: Json, json: Json): Answer {
    if (name === 'create') return this.#create(query.name, json);
    if (name === 'json') {
      const shown = [...this.containers].filter(({ State }) => State.Running || query.all === 'true');
      return [200, shown.map(({ Id, Name }) => ({ Id, Names: [Name], Created: 0 }))];
    }
    const container = this.container(name);
    if (!container) return refusal(404, `No such container: ${name}`);
    const { State } = container;
    switch (action) {
      case 'json':
        return [200, container];
      case 'logs':
        return [200, Buffer.from('\x01\0\0\0\0\0\0\x04out\n\x02\0\0\0\0\0\0\x04err\n')];
      case 'DELETE':
        if (State.Running && query.force !== 'true') return refusal(409, 'container is running');
        this.containers.delete(container);
        return [204];
      case 'rename':
        if (this.container(query.name)) return refusal(409, 'name already in use');
        container.Name = `/${query.name}`;
        return [204];
      case 'pause':
      case 'unpause':
        State.Paused = action === 'pause';
        return [204];
      default:
        if (action === 'start' && State.Running) return [304];
        if (!query.signal) State.Running = action.endsWith('start');
        return [204];
    }
  }

  #network(name: string, action: string, json: Json): Answer {
    if (name === 'create') {
      this.networks.set(json.Name, { Id: newId(), Driver: 'bridge', Internal: false, ...json });
      return [201, { Id: this.networks.get(json.Name).Id, Warning: '' }];
    }
    const network = [{ Name: 'bridge' }, ...this.networks.values()].find(({ Id, Name }) => [Id, Name].includes(name));
    if (!network) return refusal(404, `network ${name} not found`);
    const members = [...this.containers].filter(
      (one) => one.State.Running && one.NetworkSettings.Networks[network.Name],
    );
    if (action === 'GET') {
      return [
        200,
        { ...network, Containers: Object.fromEntries(members.map(({ Id, Name }) => [Id, { Name: Name.slice(1) }])) },
      ];
    }
    if (action === 'DELETE') {
      if (members.length > 0) return refusal(403, 'network has active endpoints');
      this.networks.delete(network.Name);
      return [204];
    }
    const { Networks } = this.container(json.Container).NetworkSettings;
    if (action === 'connect') Networks[network.Name] = json.EndpointConfig;
    else delete Networks[network.Name];
    return [200];
  }

  #volume(name: string, action: string, { Name, Driver }: Json): Answer {
    if (name === 'create') return [201, this.volumes.set(Name, { Name, Driver }).get(Name)];
    if (!this.volumes.has(name)) return refusal(404, 'no such volume');
    if (action === 'GET') return [200, this.volumes.get(name)];
    this.volumes.delete(name);
    return [204];
  }
}
