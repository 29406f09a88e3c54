import { p } from '../../params.js';
import { defineSpecs } from '../../spec.js';

const test = p.bool('Report what would change, and change nothing. The default is the `test` option.').optional();
const queue = p
  .any('Wait for other state runs to end, rather than fail. A number is the most runs that may be waiting.')
  .optional();
const mods = p.strings('SLS names or globs, as a list or separated by commas.');
const exclude = p.any('States to leave out: SLS globs, `{sls: glob}` or `{id: name}`.').optional();
const state_events = p.bool('Send the master an event as each state ends.').optional();
const sync_mods = p
  .strings('Sync these first: `all`, or some of `modules`, `states`, `grains` and `utils`.')
  .optional();

/** Keywords of every function that compiles states. */
const compiling = {
  _: p.rest('Nothing: what follows is given by keyword.'),
  saltenv: p.string('The environment to read states from.').optional(),
  pillarenv: p.string('The environment to read pillar from.').optional(),
  pillar: p.dict('Pillar data to merge over the compiled pillar.').optional(),
  pillar_enc: p.unsupported('pillar given here cannot be decrypted'),
  orchestration_jid: p.string('The orchestration that this run is a step of.').optional(),
  localconfig: p.unsupported('give another configuration with -c'),
  force: p.bool('Go on even if pillar has errors.').default(false),
  concurrent: p.bool('Run even while another state run is in progress.').default(false),
  kwargs: p.keywords('Other keywords are warned of, and likely misspellings are refused.'),
};
const running = { ...compiling, mock: p.bool("Check each state's arguments, and call none.").default(false) };
const whitelist = p.strings('Of the SLS that the top file gives, run only these.').optional();
const apply = { mods: mods.optional(), ...running, test, queue, exclude, whitelist, state_events, sync_mods };
const jid = p.string('The job.');
const state_id = p.string('The ID of the state before which this happens. The default is the next state.').optional();
const states = p.strings('State functions or globs, such as `pkg.*`, as a list or separated by commas.');
const request = p.string('The name of the request.');
const output = 'highstate';

export const stateFunctionSpecs = defineSpecs('state', {
  apply: { doc: 'Apply the named SLS, or with none the highstate.', output, params: apply },
  test: { doc: 'As `state.apply` with `test=True`.', output, params: apply },
  highstate: {
    doc: 'Apply what the top file gives this minion.',
    output,
    params: { test, queue, state_events, ...running, exclude, whitelist },
  },
  sls: {
    doc: 'Apply the named SLS.',
    output,
    params: { mods, test, exclude, queue, sync_mods, state_events, ...running },
  },
  top: {
    doc: 'Apply what another top file gives this minion.',
    output,
    params: { topfn: p.string('The top file, under the file roots.'), test, queue, ...running, exclude },
  },
  sls_id: {
    doc: 'Apply one ID of the named SLS, after its requisites.',
    output,
    params: { id_: p.string('The ID.'), mods, test, queue, state_events, ...running },
  },
  single: {
    doc: 'Apply one state function.',
    output,
    params: {
      fun: p.string('The state function, such as `pkg.installed`.'),
      name: p.any("The state's name."),
      test,
      queue,
      kwargs: p.keywords("The state's arguments, and `saltenv`, `pillar`, `pillarenv`, `concurrent` and `mock`."),
    },
  },
  high: {
    doc: 'Apply high data: state declarations by ID.',
    output,
    params: { data: p.dict('The high data.'), test, queue, ...running },
  },
  low: {
    doc: 'Apply one chunk of low data, and give its return with no tag.',
    params: { data: p.dict('The chunk: `state`, `fun`, `name` and the arguments.'), queue, ...running, test },
  },
  template: {
    doc: 'Apply an SLS file that is on the minion.',
    output,
    params: { tem: p.string('Its path. `.sls` is added if it lacks it.'), queue, ...running, test },
  },
  template_str: {
    doc: 'Apply SLS given as text.',
    output,
    params: { tem: p.string('The text.'), queue, ...running, test },
  },
  show_top: {
    doc: 'List the SLS that the top file gives this minion, by environment.',
    params: { queue, ...compiling },
  },
  show_highstate: { doc: 'Show the high data of the highstate.', params: { queue, ...compiling, test } },
  show_lowstate: { doc: 'Show the low data of the highstate.', params: { queue, ...compiling, test } },
  show_states: { doc: 'List the SLS that hold the states of the highstate.', params: { queue, ...compiling } },
  show_state_usage: {
    doc: 'List the SLS that the top file gives, and those it does not.',
    params: { queue, ...compiling },
  },
  show_sls: { doc: 'Show the high data of the named SLS.', params: { mods, test, queue, ...compiling } },
  show_low_sls: { doc: 'Show the low data of the named SLS.', params: { mods, test, queue, ...compiling } },
  sls_exists: { doc: 'Tell whether the named SLS exist and compile.', params: { mods, test, queue, ...compiling } },
  id_exists: {
    doc: 'Tell whether the named SLS hold every one of some IDs.',
    params: { ids: p.strings('The IDs, as a list or separated by commas.'), mods, test, queue, ...compiling },
  },
  request: {
    doc: 'Dry-run `state.apply`, and keep the call for `state.run_request`.',
    output,
    params: {
      mods: mods.optional(),
      kwargs: p.keywords('The keywords of `state.apply`, and the `name` to keep it under.'),
    },
  },
  check_request: { doc: 'Show the kept requests, or one of them.', light: true, params: { name: request.optional() } },
  clear_request: { doc: 'Drop the kept requests, or one of them.', params: { name: request.optional() } },
  run_request: {
    doc: 'Apply a kept request, and drop it.',
    output,
    params: {
      name: request.default('default'),
      kwargs: p.keywords('Keywords of `state.apply`, over those that were kept.'),
    },
  },
  running: {
    doc: 'Describe the state runs in progress.',
    light: true,
    params: { concurrent: p.bool('Report none.').default(false) },
  },
  pause: {
    doc: 'Make a state run wait.',
    light: true,
    params: { jid, state_id, duration: p.number('Seconds after which it goes on by itself.').optional() },
  },
  resume: { doc: 'Let a paused state run go on.', light: true, params: { jid, state_id } },
  soft_kill: { doc: 'End a state run between two states.', light: true, params: { jid, state_id } },
  get_pauses: { doc: 'Show the pauses and soft kills, by job.', light: true, params: { jid: jid.optional() } },
  disable: { doc: 'Make some state functions, or `highstate`, fail on this minion.', params: { states } },
  enable: { doc: 'Undo `state.disable`.', params: { states } },
  list_disabled: { doc: 'List what `state.disable` has switched off.', light: true, params: {} },
});
