import type { Config } from '@salt-ts/config/internal';
import { type Logger, truthy } from '@salt-ts/core/internal';

/** Settings of Salt's that would change what a function does. */
const OF_EVERY_JOB = [
  ['sudo_user', 'module_executors', 'snapper_states'],
  ['module_dirs', 'states_dirs', 'grains_dirs', 'render_dirs', 'utils_dirs', 'returner_dirs'],
  ['id_function', 'append_minionid_config_dirs', 'fips_mode'],
].flat();

/** Settings of Salt's that would change how the daemon meets its master, or what it does by itself. */
const OF_THE_DAEMON = [
  ['verify_master_pubkey_sign', 'always_verify_signature', 'minion_sign_messages', 'open_mode', 'ssl'],
  ['source_address', 'source_interface_name', 'source_ret_port', 'source_publish_port', 'discovery'],
  ['master_failback', 'random_startup_delay', 'autosign_grains', 'start_event_grains'],
  ['cache_jobs', 'multifunc_ordered', 'engines', 'reactor', 'modules_max_memory'],
].flat();

/** An operator who relies on a setting that has no effect here must be told. */
export function warnOfUnsupportedSettings(config: Config, log: Logger, role: 'daemon' | 'call'): void {
  for (const key of role === 'daemon' ? [...OF_EVERY_JOB, ...OF_THE_DAEMON] : OF_EVERY_JOB) {
    const value = config.opts.get(key);
    // Salt writes "no limit" as -1.
    if (truthy(value) && value !== -1) log.warning(`the setting "${key}" is not supported, and has no effect`);
  }
}
