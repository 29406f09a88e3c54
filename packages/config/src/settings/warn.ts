import { type Logger, str } from '@salt-ts/core/internal';
import type { Config } from '../config.js';
import { MINION_DEFAULTS } from '../minion-defaults.js';
import { sharedDefaults } from '../shared-defaults.js';

/** An operator who relies on a setting that has no effect here must be told. */
export async function warnOfSettings(config: Config, log: Logger, user: 'master' | 'minion' | 'call'): Promise<void> {
  // Most configs hold nothing but keys that have defaults, and a command then need not load the table.
  const defaults = { ...sharedDefaults('minion'), ...MINION_DEFAULTS };
  if (user === 'call' && [...config.written.keys()].every((key) => Object.hasOwn(defaults, str(key)))) return;
  const { judgeSetting } = await import('./judge.js');
  for (const [key, value] of config.written) {
    const { status, note, changesJobs } = judgeSetting(user === 'call' ? 'minion' : user, str(key), value);
    const setting = `the setting "${str(key)}"`;
    if (user === 'call' && !changesJobs) continue;
    if (status === 'unsupported') log.warning(`${setting} is not supported, and has no effect: ${note}`);
    else if (status === 'differs') log.warning(`${setting} does not act as in Salt: ${note}`);
    else if (status === 'misspelt') log.warning(`${setting} is not one of Salt's: ${note}`);
    else if (status === 'harmless') log.info(`${setting} is not needed: ${note}`);
  }
}
