// A module of its own, so that only `-H` loads what renders a roster.
import { type Config, openLog } from '@salt-ts/config/internal';
import { printOutput } from '@salt-ts/output/internal';
import { rosterHosts } from '@salt-ts/ssh/internal';

export async function listRoster(config: Config): Promise<void> {
  await printOutput(await rosterHosts(config, openLog(config)), 'yaml', config.opts);
}
