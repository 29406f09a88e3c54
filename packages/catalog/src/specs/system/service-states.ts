import { p } from '../../params.js';
import { defineSpecs } from '../../spec.js';
import { name, noBlock, runlevels, runtime, sig, unmasking } from './service.js';

const shared = {
  name,
  enable: p.bool('Whether it also starts at boot. Left out, that is not changed.').optional(),
  sig,
  init_delay: p.number('Seconds to wait after starting or stopping it, before checking and going on.').default(0),
  no_block: noBlock,
  ...unmasking,
  runlevels,
  reload: p.bool('When a watched state changes, reload it rather than restart it.').default(false),
  force: p.bool('With `reload`, restart it if it cannot reload.').default(false),
  full_restart: p.bool('When a watched state changes, stop it and then start it.').default(false),
  timeout: p.number('Has no effect: Salt uses it on Windows only.').optional(),
};

export default defineSpecs('service', {
  running: { doc: 'Keep a service running, and restart it when a watched state changes.', params: shared },
  dead: { doc: 'Keep a service stopped. One that does not exist counts as stopped.', params: shared },
  enabled: { doc: 'Have a service start at boot.', params: { name, ...unmasking, runlevels } },
  disabled: { doc: 'Keep a service from starting at boot.', params: { name, runlevels } },
  masked: { doc: 'systemd: keep a unit masked.', params: { name, runtime } },
  unmasked: { doc: 'systemd: keep a unit unmasked.', params: { name, runtime } },
});
