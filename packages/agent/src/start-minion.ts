import { unwatchFile, watch, watchFile } from 'node:fs';
import { basename, dirname } from 'node:path';
import { type Config, type Service, timerDelay, warnOfSettings } from '@salt-ts/config/internal';
import { type Logger, toValue, truthy, type Value } from '@salt-ts/core/internal';
import { staticGrainsPath } from '@salt-ts/modules/internal';
import { loadKeyPair } from '@salt-ts/transport/internal';
import { Agent } from './agent.js';
import { Spools } from './jobs/spools.js';
import type { AskMaster } from './remote/backend.js';
import { mastersOf } from './remote/masters.js';
import { Routines } from './routines.js';

const MINUTE_MS = 60_000;

/** Starts the minion daemon. As in Salt, it serves every master in its list, or with `failover` one at a time. */
export async function startMinion(config: Config, log: Logger): Promise<Service> {
  const masterType = config.choice('master_type', ['str', 'failover', 'disable']);
  const startup = startupCall(config);
  config.port('master_port');
  await warnOfSettings(config, log, 'minion');
  // With Salt's protocol, the master decides which kind of key is needed.
  if (!config.flag('salt_protocol')) await loadKeyPair(config.text('pki_dir'), 'minion');

  const groups =
    masterType === 'str'
      ? config.texts('master').map((master) => [master])
      : [masterType === 'disable' ? [] : mastersOf(config)];
  if (groups.length === 0) throw config.invalid('master', 'must name a host');
  const askDaemon: AskMaster = (request, body) => routines.answer(request, toValue(body));
  const spools = new Spools(config.text('cachedir'), groups, log);
  const agents: Agent[] = spools.groups.map((group) => {
    const agent = new Agent(config, log, group.masters, group.spool, askDaemon);
    agent.handsOver = (cluster) => {
      if (!spools.handOver(cluster, group)) {
        // The first agent runs the schedule, and its master may be one of this cluster that is down.
        if (!agents[0]?.isConnected) agents.unshift(...agents.splice(agents.indexOf(agent), 1));
        return false;
      }
      agents.splice(agents.indexOf(agent), 1);
      return true;
    };
    return agent;
  });
  const routines: Routines = new Routines(agents);
  await agents[0]?.minion.reloadModules();
  const refreshGrains = (): void => agents.forEach((agent) => agent.inBackground(agent.minion.refreshGrains()));
  const stopWatching = onChange(staticGrainsPath(config.opts), refreshGrains);
  const timers = [
    every(config.number('grains_refresh_every'), refreshGrains),
    every(config.number('mine_interval'), () => agents.forEach((agent) => agent.inBackground(updateMine(agent)))),
  ];
  for (const agent of agents) agent.inBackground(agent.ready.then(() => updateMine(agent)));
  const first = Promise.race(agents.map((agent) => agent.ready.then(() => agent)));
  if (startup) void first.then((agent) => agent.inBackground(agent.runOwn(...startup, {})));

  return {
    async stop() {
      stopWatching();
      routines.stop();
      timers.forEach(clearInterval);
      await Promise.all(agents.map((agent) => agent.stop()));
    },
  };
}

function every(minutes: number, work: () => void): NodeJS.Timeout | undefined {
  return minutes > 0 ? setInterval(work, timerDelay(minutes * MINUTE_MS)) : undefined;
}

async function updateMine(agent: Agent): Promise<void> {
  const { config } = agent.minion;
  if (!config.flag('mine_enabled')) return;
  const wanted = config.flag('mine_functions') || truthy((await agent.minion.pillar()).get('mine_functions'));
  if (wanted)
    await agent.runOwn('mine.update', [], { origin: config.flag('mine_return_job') ? 'reported' : 'private' });
}

function startupCall(config: Config): [fun: string, arg: Value[]] | undefined {
  if (!config.flag('startup_states')) return undefined;
  const kind = config.choice('startup_states', ['highstate', 'sls', 'top']);
  if (kind === 'highstate') return ['state.highstate', []];
  return kind === 'sls' ? ['state.sls', [config.texts('sls_list')]] : ['state.top', [config.text('top_file')]];
}

/** Tells when a file changes, so that grains set by a local `salt-call` or an editor reach the master. */
function onChange(file: string, changed: () => void): () => void {
  try {
    const watcher = watch(dirname(file), (_event, name) => name === basename(file) && changed()).on('error', () => {});
    return () => watcher.close();
  } catch {
    // There is no such folder yet, or inotify has no room.
    watchFile(file, { interval: 1000 }, changed);
    return () => unwatchFile(file);
  }
}
