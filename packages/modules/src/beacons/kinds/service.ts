import { existsSync } from 'node:fs';
import { callFunction } from '@salt-ts/catalog/internal';
import { numeric, str, truthy } from '@salt-ts/core/internal';
import { type Beacon, type BeaconEvent, mappingOf } from '../beacon.js';

/** Reports whether services run: at every poll, or with `onchangeonly` once a change has lasted for `delay`. */
const beacon: Beacon = (settings) => {
  const listed = mappingOf(mappingOf(settings, 'the service beacon', ['services']).get('services'), 'services');
  const services = [...listed].map(([name, options]) => ({
    name: str(name),
    options: mappingOf(options, `the service ${str(name)}`, [
      'onchangeonly',
      'delay',
      'emitatstartup',
      'uncleanshutdown',
    ]),
    reported: undefined as boolean | undefined,
    changedAt: undefined as number | undefined,
  }));
  return {
    async poll(context) {
      const events: BeaconEvent[] = [];
      for (const service of services) {
        const { name, options, reported } = service;
        const running = truthy(await callFunction(context, 'service.status', [name]));
        service.changedAt = running === (reported ?? running) ? undefined : (service.changedAt ?? Date.now());
        const lasted =
          Date.now() - (service.changedAt ?? Infinity) >= Number(numeric(options.get('delay')) ?? 0) * 1000;
        const fires =
          !truthy(options.get('onchangeonly')) ||
          (reported === undefined ? truthy(options.get('emitatstartup') ?? true) : lasted);
        if (fires || reported === undefined) Object.assign(service, { reported: running, changedAt: undefined });
        const pidFile = options.get('uncleanshutdown');
        const uncleanshutdown = pidFile && !running ? existsSync(str(pidFile)) : undefined;
        if (fires) events.push({ [name]: { running, uncleanshutdown }, service_name: name, tag: name });
      }
      return events;
    },
  };
};

export default { beacon };
