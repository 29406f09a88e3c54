import { p } from '../../params.js';
import { defineSpecs } from '../../spec.js';
import * as shared from './docker-params.js';

const { container, image, network, volume, driver, translation, client_timeout, stopTimeout } = shared;
const TESTED = 'Tested against a stand-in for the Engine API, not a real engine.';
const fromStates = p.unsupported('Images are not built from states: use a Dockerfile.');

export const dockerImageStateSpecs = defineSpecs('docker_image', {
  present: {
    doc: `Keep an image: pulled, built or loaded. A watched change gets it anew. ${TESTED}`,
    params: {
      name: image,
      tag: p.string('Its tag, if the name has none.').optional(),
      build: p.string('A folder on this host to build it from.').optional(),
      load: p.string('An archive to load it from: a path, salt:// or http(s) URL.').optional(),
      force: p.bool('Get it anew even if it is there.').default(false),
      insecure_registry: shared.insecure_registry,
      client_timeout,
      dockerfile: p.string('The Dockerfile, within `build`.').optional(),
      buildargs: p.dict('Values for its ARG lines.').optional(),
      sls: fromStates,
      base: p.unsupported(fromStates.doc, 'opensuse/python'),
      saltenv: p.string('The environment of `load`.').optional(),
      pillarenv: fromStates,
      pillar: fromStates,
    },
  },
  absent: {
    doc: `Keep images removed. ${TESTED}`,
    params: {
      name: image,
      images: p.strings('Several images.').optional(),
      force: p.bool('Remove them even if a container uses them.').default(false),
    },
  },
});

export const dockerContainerStateSpecs = defineSpecs('docker_container', {
  running: {
    doc: `Keep a container running, and replace it when its image or options differ. ${TESTED}`,
    params: {
      name: container,
      image,
      ...translation,
      force: p.bool('Replace it on every run.').default(false),
      watch_action: p.string('On a watched change: `force` replaces it, and a signal is sent to it.').default('force'),
      start: p.bool('If false, it only has to exist.').default(true),
      shutdown_timeout: stopTimeout,
      client_timeout,
      networks: p.list('Networks to be on: names, or a name with its aliases, links and addresses.').optional(),
      options: shared.containerOptions,
    },
  },
  stopped: {
    doc: `Keep containers stopped. ${TESTED}`,
    params: {
      name: container,
      containers: p.strings('Several containers.').optional(),
      shutdown_timeout: stopTimeout,
      unpause: p.bool('Stop one that is paused, too.').default(false),
      error_on_absent: p.bool('Fail if one does not exist.').default(true),
    },
  },
  absent: {
    doc: `Keep a container removed. ${TESTED}`,
    params: { name: container, force: p.bool('Remove it even if it is running.').default(false) },
  },
});

export const dockerNetworkStateSpecs = defineSpecs('docker_network', {
  present: {
    doc: `Keep a network, and create it anew when its options differ. ${TESTED}`,
    params: {
      name: network,
      ...translation,
      containers: p.strings('Containers to be on it.').optional(),
      reconnect: p.bool('Keep other containers on it too.').default(true),
      options: shared.networkOptions,
    },
  },
  absent: { doc: `Keep a network removed, disconnecting its containers. ${TESTED}`, params: { name: network } },
});

export const dockerVolumeStateSpecs = defineSpecs('docker_volume', {
  present: {
    doc: `Keep a volume. ${TESTED}`,
    params: {
      name: volume,
      driver,
      driver_opts: shared.driver_opts,
      force: p.bool('Replace one that has another driver, losing its data.').default(false),
    },
  },
  absent: {
    doc: `Keep a volume removed, with its data. ${TESTED}`,
    params: { name: volume, driver: p.string('Has no effect: a name belongs to one volume.').optional() },
  },
});
