import { type Args, defineSpecs, p } from '@salt-ts/catalog/internal';
import { type Data, type Dict, SALT_VERSION, str, type Value } from '@salt-ts/core/internal';
import { applyKeyChanges } from '../keys/key-changes.js';
import { implementRunners, type RunnerContext } from './runner.js';
import { returnsOf, targetOf, tgt_type } from './targeted.js';

const pingParams = {
  tgt: p.any('The target.').default('*'),
  tgt_type,
  timeout: p.number('Seconds to wait for a connected minion that does not answer.').optional(),
  gather_job_timeout: p.number('Further seconds to wait.').optional(),
};
const presenceParams = {
  subset: p.strings('Consider only these ids.').optional(),
  show_ip: p
    .bool('Give each connected minion with its address, which is None if it is at another master of a cluster.')
    .default(false),
};
const present = { doc: 'The accepted minions that are connected. None is sent a job.', params: presenceParams };
const absent = { doc: 'The accepted minions that are not connected. None is sent a job.', params: presenceParams };

const specs = defineSpecs('manage', {
  status: {
    doc: 'Which minions answer a ping, and which do not.',
    params: { output: p.bool('Has no effect, as in Salt.').default(true), ...pingParams },
  },
  up: { doc: 'The minions that answer a ping.', params: pingParams },
  down: {
    doc: 'The minions that do not answer a ping.',
    params: { removekeys: p.bool('Delete their keys.').default(false), ...pingParams },
  },
  versions: {
    doc: "The minions by how their Salt version compares with the master's. With `salt_protocol`, also by what they run.",
    params: {},
  },
  present,
  alived: present,
  allowed: present,
  joined: present,
  reaped: present,
  list_state: present,
  not_present: absent,
  not_alived: absent,
  not_allowed: absent,
  not_joined: absent,
  not_reaped: absent,
  list_not_state: absent,
});

async function ping(context: RunnerContext, args: Args<typeof pingParams>): Promise<{ up: string[]; down: string[] }> {
  const { config, jobs } = context.master;
  const job = {
    ...targetOf(args),
    fun: 'test.ping',
    arg: [],
    timeout: args.timeout ?? context.timeout ?? config.number('timeout'),
  };
  const outcomes = await jobs.run({ ...job, gather_job_timeout: args.gather_job_timeout }, context.user);
  const idsWhere = (answered: boolean): string[] =>
    outcomes.filter(({ status }) => (status === 'returned') === answered).map(({ id }) => id);
  return { up: idsWhere(true), down: idsWhere(false) };
}

const byPresence =
  (connected: boolean) =>
  ({ master: { keys, reach } }: RunnerContext, { subset }: Args<typeof presenceParams>): string[] =>
    keys.list('accepted').filter((id) => (!subset || subset.includes(id)) && reach.isReachable(id) === connected);
const listAbsent = byPresence(false);

function listPresent(context: RunnerContext, args: Args<typeof presenceParams>): Data {
  const ids = byPresence(true)(context, args);
  return args.show_ip ? new Map(ids.map((id) => [id, context.master.presence.addressOf(id) ?? null])) : ids;
}

async function versions(context: RunnerContext): Promise<Data> {
  const answers = await returnsOf(context, { tgt: '*', tgt_type: 'glob', fun: 'test.version', arg: [] });
  const { config, keys, presence } = context.master;
  const groups = new Map<string, Dict>();
  const note = (group: string, id: string, version: Value): unknown =>
    groups.set(group, (groups.get(group) ?? new Map()).set(id, version));
  for (const id of keys.list('accepted')) {
    const version = answers.get(id) ?? false;
    const order = str(version).localeCompare(SALT_VERSION, 'en', { numeric: true });
    const comparison = order === 0 ? 'Up to date' : order < 0 ? 'Minion requires update' : 'Minion newer than master';
    note(version === false ? 'Minion offline' : comparison, id, version);
    if (!config.flag('salt_protocol')) continue;
    // The key decides, so this holds for a minion that is offline too. Only a minion's own master knows its release.
    if (keys.publicKey('accepted', id)) note('Runs salt-ts', id, version && (presence.releaseOf(id) ?? true));
    else note('Runs Salt', id, version);
  }
  return { ...Object.fromEntries(groups), Master: SALT_VERSION };
}

export default implementRunners(specs, {
  status: ping,
  up: async (context, args) => (await ping(context, args)).up,
  async down(context, args) {
    const { down } = await ping(context, args);
    if (args.removekeys) {
      for (const id of down) context.master.keys.delete('accepted', id);
      await applyKeyChanges(context.master, { ids: down, act: 'delete' });
    }
    return down;
  },
  versions,
  present: listPresent,
  alived: listPresent,
  allowed: listPresent,
  joined: listPresent,
  reaped: listPresent,
  list_state: listPresent,
  not_present: listAbsent,
  not_alived: listAbsent,
  not_allowed: listAbsent,
  not_joined: listAbsent,
  not_reaped: listAbsent,
  list_not_state: listAbsent,
});
