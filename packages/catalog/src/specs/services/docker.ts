import { p } from '../../params.js';
import { defineSpecs } from '../../spec.js';
import * as shared from './docker-params.js';

const { container, network, volume, image, client_timeout, stopTimeout: timeout, translation } = shared;
const all = p.bool('Include those that are not running.').default(false);
const force = p.bool('Remove it even if it is in use.').default(false);
const named = { name: container };
const more = p.rest('More of them.');

export default defineSpecs('docker', {
  version: {
    doc: "Give the engine's versions. All of docker is tested against a stand-in for the Engine API, not a real engine.",
    params: {},
  },
  info: { doc: 'Describe the engine.', params: {} },
  ps: {
    doc: 'Describe containers, by ID.',
    params: {
      filters: p.dict("The Engine API's filters.").optional(),
      all,
      verbose: p.bool('Add the whole description of each, under `Info`.').default(false),
    },
  },
  list_containers: { doc: 'List the names of containers.', params: { all } },
  exists: { doc: 'Tell whether a container exists.', params: named },
  state: { doc: 'Tell whether a container is running, paused or stopped.', params: named },
  inspect: { doc: 'Describe a container, or else an image.', params: { name: p.string('Its name or ID.') } },
  inspect_container: { doc: 'Describe a container.', params: named },
  logs: {
    doc: "Give a container's output.",
    params: {
      ...named,
      stdout: p.bool('Include standard output.').default(true),
      stderr: p.bool('Include standard error.').default(true),
      timestamps: p.bool('Start each line with its time.').default(false),
      tail: p.string('Only so many last lines.').default('all'),
      since: p.int('Only lines after this Unix time.').optional(),
    },
  },
  create: {
    doc: 'Create a container, and pull its image if that is missing.',
    params: {
      image,
      name: container.optional(),
      start: p.bool('Start it too.').default(false),
      ...translation,
      client_timeout,
      options: shared.containerOptions,
    },
  },
  start: { doc: 'Start a container.', params: named },
  stop: {
    doc: 'Stop a container.',
    params: { ...named, timeout, unpause: p.bool('Stop it even if it is paused.').default(false) },
  },
  restart: { doc: 'Restart a container.', params: { ...named, timeout } },
  kill: { doc: 'Kill a container.', params: named },
  pause: { doc: 'Pause a container.', params: named },
  unpause: { doc: 'Resume a container.', params: named },
  signal: { doc: 'Send a container a signal.', params: { ...named, signal: p.string('Such as SIGHUP.') } },
  rm: {
    doc: 'Remove a container, and give its ID in a list.',
    params: {
      ...named,
      force,
      volumes: p.bool('Remove its anonymous volumes too.').default(false),
      stop: p.bool('Stop it first.').default(false),
      timeout,
    },
  },
  images: {
    doc: 'Describe images, by ID.',
    params: {
      verbose: p.bool('Add the whole description of each, under `Info`.').default(false),
      all: p.bool('Include those without a tag.').default(false),
    },
  },
  list_tags: { doc: 'List the tags of all images.', params: {} },
  inspect_image: { doc: 'Describe an image.', params: { name: image } },
  resolve_image_id: { doc: "Give an image's ID, or False.", params: { name: image } },
  pull: {
    doc: 'Pull an image.',
    unlikeSaltFrom: 'client_timeout',
    params: { image, insecure_registry: shared.insecure_registry, client_timeout },
  },
  rmi: {
    doc: 'Remove images.',
    params: { name: image, more, force, prune: p.bool('Remove parents without a tag too.').default(true) },
  },
  networks: {
    doc: 'Describe networks.',
    params: { names: p.strings('Only these names.').optional(), ids: p.strings('Only these IDs.').optional() },
  },
  inspect_network: { doc: 'Describe a network.', params: { network_id: network } },
  create_network: {
    doc: 'Create a network.',
    params: { name: network, ...translation, client_timeout, options: shared.networkOptions },
  },
  remove_network: { doc: 'Remove a network.', params: { network_id: network } },
  connect_container_to_network: {
    doc: 'Connect a container to a network.',
    params: { container, net_id: network, options: p.keywords('aliases, links, ipv4_address and ipv6_address.') },
  },
  disconnect_container_from_network: { doc: 'Disconnect a container.', params: { container, network_id: network } },
  volumes: { doc: 'Describe volumes.', params: { filters: p.dict("The Engine API's filters.").optional() } },
  inspect_volume: { doc: 'Describe a volume.', params: { name: volume } },
  create_volume: {
    doc: 'Create a volume.',
    params: { name: volume, driver: shared.driver, driver_opts: shared.driver_opts },
  },
  remove_volume: { doc: 'Remove a volume, with its data.', params: { name: volume } },
});
