import { type Args, defineSpecs, p } from '@salt-ts/catalog/internal';
import { type Data, type Dict, dict, type Value } from '@salt-ts/core/internal';
import { masterId } from '../master-jobs.js';
import { implementRunners, type RunnerContext } from './runner.js';

const mods = p.strings('SLS names or globs, as a list or separated by commas.');
const saltenv = p.string('The environment to read them from.').default('base');
const test = p.bool('Report what would change, and change nothing.').optional();
const queue = p.unsupported('orchestrations never wait for each other', false);
const pillar = p.dict("Data to merge over the master's own pillar.").optional();
const pillarenv = p.string('The environment to read pillar from.').optional();
const pillar_enc = p.unsupported('pillar given here cannot be decrypted');
const jid = p.string("The orchestration's job id.");
const state_id = p.string('The ID of the state before which this happens. The default is the next state.').optional();

const orchestrate = {
  doc: 'Apply SLS on the master, whose `salt.*` states direct minions and runners.',
  params: {
    mods,
    saltenv,
    test,
    exclude: p.any('States to leave out: SLS globs, `{sls: glob}` or `{id: name}`.').optional(),
    pillar,
    pillarenv,
    pillar_enc,
    orchestration_jid: p.unsupported('the master chooses every jid'),
  },
  output: 'highstate',
};
const show = {
  doc: 'Render an orchestration, and give its high data.',
  params: { mods, saltenv, test, queue, pillar, pillarenv, pillar_enc },
};
const pause = {
  doc: 'Make an orchestration wait before a state.',
  params: { jid, state_id, duration: p.number('Seconds. The default is until `state.resume`.').optional() },
};
const resume = { doc: 'Let a paused orchestration go on.', params: { jid, state_id } };

const specs = defineSpecs('state', {
  orchestrate,
  orch: orchestrate,
  sls: orchestrate,
  orchestrate_show_sls: show,
  orch_show_sls: show,
  orchestrate_single: {
    doc: 'Apply one state on the master.',
    params: {
      fun: p.string('The state function, such as `salt.function`.'),
      name: p.any("The state's name."),
      test,
      queue,
      pillar,
      kwargs: p.keywords("The state's arguments."),
    },
    output: 'highstate',
  },
  orchestrate_high: {
    doc: 'Apply high data on the master.',
    params: { data: p.dict('State declarations by ID.'), test, queue, pillar },
    output: 'highstate',
  },
  pause,
  set_pause: pause,
  resume,
  rm_pause: resume,
  soft_kill: { doc: 'End an orchestration before a state.', params: { jid, state_id } },
});

/** Gives the function's return under the master's id, as if from a minion. */
async function onMaster(context: RunnerContext, fun: string, kwargs: Dict): Promise<Dict> {
  const { master, jid, user, isRelayed = false, onProgress } = context;
  const report = onProgress && ((progress: Dict) => onProgress(progress.set('jid', jid)));
  const result = await master.orchestrator.run({ jid, user, fun, kwargs, isRelayed }, report);
  context.retcode = Number(result.retcode !== 0);
  return new Map([[masterId(master.config.opts), result.return]]);
}

async function applySls(context: RunnerContext, args: Args<typeof orchestrate.params>): Promise<Data> {
  const data = await onMaster(context, 'state.sls', dict({ ...args, orchestration_jid: context.jid }));
  return { data, outputter: 'highstate', retcode: context.retcode };
}

const showSls = (context: RunnerContext, args: Args<typeof show.params>): Promise<Dict> =>
  onMaster(context, 'state.show_sls', dict(args));

const steer =
  (fun: string) =>
  ({ master }: RunnerContext, args: Readonly<Record<string, Data | undefined>>): Promise<Value> =>
    master.workers.run('call/state', 'call', { fun, args: [], kwargs: dict(args) });

export default implementRunners(specs, {
  orchestrate: applySls,
  orch: applySls,
  sls: applySls,
  orchestrate_show_sls: showSls,
  orch_show_sls: showSls,
  orchestrate_single: (context, { kwargs, ...args }) =>
    onMaster(context, 'state.single', new Map([...kwargs, ...dict(args)])),
  orchestrate_high: (context, args) => onMaster(context, 'state.high', dict(args)),
  pause: steer('state.pause'),
  set_pause: steer('state.pause'),
  resume: steer('state.resume'),
  rm_pause: steer('state.resume'),
  soft_kill: steer('state.soft_kill'),
});
