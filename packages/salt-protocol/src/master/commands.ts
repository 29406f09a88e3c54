import { type Data, type Dict, isDict, learnSecrets, str, truthy, type Value } from '@salt-ts/core/internal';
import { type RequestBody, s } from '@salt-ts/transport/internal';
import { type Command, type Commands, unlessRefused } from './command.js';
import { FILE_COMMANDS } from './file-commands.js';
import type { MasterHost } from './host.js';
import { MINE_COMMANDS } from './mine-commands.js';
import { peerCommands } from './peer-commands.js';
import { type Probes, withoutProbes } from './probes.js';
import type { Subscribers } from './subscribers.js';

const optionalText = (value: Value | undefined): string | undefined =>
  value === undefined || value === null ? undefined : str(value);

const EVENTS = s.list(s.dict);

/** Every command that a minion may send. */
export function minionCommands(
  host: MasterHost,
  subscribers: Subscribers,
  probes: Probes,
): ReadonlyMap<string, Command> {
  /** The `pillarenv` that each daemon started with. */
  const ownPillarenvs = new Map<string, string | undefined>();
  const commands: Commands = {
    async _pillar(ask, load, id) {
      if (truthy(load.get('ext'))) return { _errors: ['This master takes no external pillar from a minion.'] };
      const [saltenv, pillarenv] = [optionalText(load.get('saltenv')), optionalText(load.get('pillarenv'))];
      if (!subscribers.get(id)) ownPillarenvs.set(id, pillarenv);
      // Salt does not say whether the minion keeps this pillar. One from another environment must not steer targets.
      const adopt = !ownPillarenvs.has(id) || ownPillarenvs.get(id) === pillarenv;
      const grains = s.dict(load.get('grains'), 'grains');
      const override = s.optional(s.dict)(load.get('pillar_override'), 'pillar_override');
      const extra = s.optional(s.dict)(load.get('extra_minion_data'), 'extra_minion_data');
      const pillar = await ask('pillar', { grains, saltenv, pillarenv, override, extra, adopt });
      // Salt's minion would take the list of secrets for pillar data.
      learnSecrets(pillar);
      return pillar;
    },

    async _master_opts(ask) {
      const [options, environments] = await Promise.all([ask('master.options', {}), ask('files.environments', {})]);
      return options.set('file_roots', new Map(environments.map((saltenv) => [saltenv, []])));
    },
    _master_tops: async () => ({}),
    // Salt 3008 sends this at each start. Its resources cannot be targeted from here.
    _register_resources: async () => false,

    async _return(ask, load, id) {
      if (probes.takeAnswer(id, load)) return true;
      const body = returnOf(load, host);
      await unlessRefused(ask('job.return', body), null);
      subscribers.get(id)?.jobs.remove(body.jid);
      return true;
    },

    async _minion_event(ask, load, id) {
      for (const event of load.has('events') ? EVENTS(load.get('events'), 'events') : [load]) {
        const tag = s.text(event.get('tag'), 'tag');
        const announce = (): void =>
          subscribers.whenReachable(id, tag, () => host.announceStart(id, tag, load.get('grains')));
        if (tag === 'minion_start' || tag === `salt/minion/${id}/start`)
          await unlessRefused(host.charge(id, 'event').then(announce), null);
        else await unlessRefused(ask('event', { tag, data: event.get('data') ?? null }), null);
      }
      return true;
    },

    revoke_auth: (ask) => ask('key.revoke', {}),
  };
  return new Map(Object.entries({ ...commands, ...FILE_COMMANDS, ...MINE_COMMANDS, ...peerCommands(host) }));
}

/** A job with several functions has a figure for each. */
const eachOf = (value: Value | undefined): Data[] => (isDict(value) ? [...value.values()] : [value ?? null].flat());

function returnOf(load: Dict, host: MasterHost): RequestBody<'job.return'> {
  const [jid, fun, schedule] = ['jid', 'fun', 'schedule'].map((key) => optionalText(load.get(key)));
  const success = !eachOf(load.get('success')).includes(false);
  const failure = eachOf(load.get('retcode')).find((code) => code !== 0 && code !== null);
  const retcode = failure === undefined ? Number(!success) : Number.isSafeInteger(failure) ? Number(failure) : 1;
  const value = load.get('return') ?? null;
  const result = {
    return: fun === 'saltutil.running' || fun === 'saltutil.is_running' ? withoutProbes(value) : value,
    retcode,
    success: load.has('success') ? success : retcode === 0,
    out: optionalText(load.get('out')),
  };
  const isPublished = jid !== undefined && /^\d{20}$/.test(jid);
  if (isPublished && schedule === undefined) return { ...result, jid };
  const arg = [load.get('fun_args') ?? []].flat();
  const own = {
    fun: fun ?? '',
    arg,
    user: optionalText(load.get('user')) ?? 'root',
    schedule,
    metadata: load.get('metadata') ?? undefined,
  };
  return { ...result, jid: isPublished ? jid : host.newJid(), own };
}
