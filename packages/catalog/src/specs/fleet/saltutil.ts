import { p } from '../../params.js';
import { defineSpecs } from '../../spec.js';

const jid = p.string('The job id.');
const refreshPillar = {
  doc: "Compile this minion's pillar again.",
  params: {
    wait: p.bool('Return only once it is done, as every call does.').default(false),
    timeout: p.number('Seconds to wait.').default(30),
    clean_cache: p.bool('Bypass any cached pillar, as every call does.').default(true),
  },
  light: true,
};

const full_return = p.bool('Give `fun`, `jid` and `success` beside the `return`.').default(false);

const sync = (what: string) => ({
  doc: `Copy the code in the tree's ${what} to this minion, and list what changed.`,
  params: {
    saltenv: p.strings('The environments. Default: those that the top file gives this minion.').optional(),
    refresh: p.bool('Take the changes up at once.').default(true),
    extmod_whitelist: p.any('Copy only these modules: a list, or lists by kind.').optional(),
    extmod_blacklist: p.any('Leave these modules out.').optional(),
    clean_pillar_cache: refreshPillar.params.clean_cache,
  },
});

const syncState = (what: string) => {
  const { doc, params } = sync(what);
  return { doc, params: { name: p.string('Any name.'), ...params } };
};

export const saltutilStateSpecs = defineSpecs('saltutil', {
  sync_all: syncState('_modules, _states, _grains and _utils'),
  sync_modules: syncState('_modules'),
  sync_states: syncState('_states'),
  sync_grains: syncState('_grains'),
  sync_utils: syncState('_utils'),
});

export default defineSpecs('saltutil', {
  running: { doc: 'List the jobs that are running on this minion.', params: {}, light: true },
  is_running: {
    doc: 'List the running jobs of a function.',
    params: { fun: p.string('A function name or glob.') },
    light: true,
  },
  find_job: { doc: 'Describe a running job, or give an empty dict.', params: { jid }, light: true },
  signal_job: {
    doc: 'Send a signal to a job and the processes it started.',
    params: { jid, sig: p.int("The signal's number.") },
    light: true,
  },
  term_job: { doc: 'Send SIGTERM to a job.', params: { jid }, light: true },
  kill_job: { doc: 'Send SIGKILL to a job.', params: { jid }, light: true },
  term_all_jobs: { doc: 'Send SIGTERM to every running job.', params: {}, light: true },
  kill_all_jobs: { doc: 'Send SIGKILL to every running job.', params: {}, light: true },
  refresh_pillar: refreshPillar,
  pillar_refresh: refreshPillar,
  refresh_grains: {
    doc: "Read this minion's grains again.",
    params: {
      refresh_pillar: p.bool('Compile the pillar again too.').default(true),
      clean_pillar_cache: refreshPillar.params.clean_cache,
    },
    light: true,
  },
  runner: {
    doc: 'Call a runner. This works only where the master is: in its templates, or on a minion of its machine.',
    params: {
      name: p.string('The runner.'),
      arg: p.list('Its arguments.').default([]),
      kwarg: p.dict('Its keywords.').default({}),
      full_return,
      saltenv: p.string('The environment, for a runner of the `state`, `pillar` or `fileserver` module.').optional(),
      jid: p.unsupported('the master chooses every jid'),
      kwargs: p.keywords('Further keywords.'),
    },
  },
  cmd: {
    doc: 'Run a job on minions, and give their returns. This works only where the master is.',
    params: {
      tgt: p.any('The target.'),
      fun: p.string('The function.'),
      arg: p.any('Its arguments.').default([]),
      timeout: p.number('Seconds that a minion may stay silent.').optional(),
      tgt_type: p.string('How to read `tgt`.').default('glob'),
      ret: p.string('Returners, with commas between.').default(''),
      kwarg: p.dict('Its keywords.').default({}),
      ssh: p.unsupported('run salt-ssh itself', false),
      subset: p.int('Run on this many of the matches, picked at random.').optional(),
      batch: p.unsupported('use the state salt.function'),
    },
  },
  wheel: {
    doc: 'Call a wheel function, such as `key.list_all`. This works only where the master is.',
    params: {
      name: p.string('The function.'),
      args: p.rest('Its arguments.'),
      full_return,
      kwargs: p.keywords('Its keywords.'),
    },
  },
  sync_all: sync('_modules, _states, _grains and _utils'),
  sync_modules: sync('_modules'),
  sync_states: sync('_states'),
  sync_grains: sync('_grains'),
  sync_utils: sync('_utils'),
  list_extmods: { doc: 'List the synced modules, by kind.', params: {}, light: true },
  refresh_modules: { doc: 'Take up the synced modules.', params: {}, light: true },
  refresh_beacons: {
    doc: "Have the daemon take up its config's and pillar's beacons now, as it does at every loop_interval.",
    params: {},
    light: true,
  },
  revoke_auth: {
    doc: "Have the master delete this minion's key. Run it with salt-call, since the minion can send no return afterwards.",
    params: { preserve_minion_cache: p.unsupported("set preserve_minion_cache in the master's config", false) },
    light: true,
  },
  regen_keys: { doc: "Give this minion a new key, and forget the master's.", params: {} },
  clear_cache: { doc: 'Delete the cached copies of fetched files.', params: {} },
});
