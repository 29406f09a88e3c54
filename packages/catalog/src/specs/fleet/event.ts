import { p } from '../../params.js';
import { defineSpecs } from '../../spec.js';

const tag = p.string("The event's tag.");
const preload = p.unsupported('the master alone sets the envelope of an event');
const extra = (what: string) => p.any(`Add ${what}: all of them, or a list of their keys.`).default(false);

const contents = {
  data: p.dict("The event's data.").optional(),
  preload,
  with_env: extra('environment variables'),
  with_grains: extra('grains'),
  with_pillar: extra('pillar values'),
  with_env_opts: p.bool('Add saltenv and pillarenv.').default(false),
};
const kwargs = p.keywords('More data.');

const stateParams = {
  name: tag,
  ...contents,
  show_changed: p.bool('Report the event as a change.').default(true),
  kwargs,
};

export const eventStateSpecs = defineSpecs('event', {
  send: { doc: "Put an event on the master's bus, on every run.", params: stateParams },
  fire_master: { doc: 'The same as `event.send`.', params: stateParams },
  wait: { doc: "Put an event on the master's bus when a watched state changes.", params: stateParams },
});

export default defineSpecs('event', {
  send: {
    doc: "Put an event on the master's bus.",
    params: {
      tag,
      ...contents,
      kwargs,
    },
    light: true,
  },
  fire_master: {
    doc: "Put an event on the master's bus.",
    params: { data: p.any("The event's data."), tag, preload },
    light: true,
  },
});
