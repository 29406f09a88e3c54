import { loadConfig, openLog } from '@salt-ts/config/internal';
import { dict, type Plain, toPlain, toValue } from '@salt-ts/core/internal';
import { callOnce } from './call-once.js';

export interface LocalCall {
  readonly args?: readonly Plain[];
  readonly kwargs?: { readonly [key: string]: Plain };
  /** Defaults to /etc/salt. */
  readonly configDir?: string;
  /** Minion settings that override the config's, such as `file_roots`. */
  readonly settings?: { readonly [key: string]: Plain };
}

/** Runs a function on this host, as `salt-call --local` does. One that cannot run throws a `SaltError`. */
export async function callLocal(
  fun: string,
  { args = [], kwargs, configDir, settings }: LocalCall = {},
): Promise<{ value: Plain; retcode: number }> {
  const config = await loadConfig('minion', {
    configDir,
    overrides: dict({ ...settings, file_client: 'local', local: true }),
  });
  const { value, retcode } = await callOnce(
    config,
    openLog(config),
    { fun, args: args.map(toValue), kwargs: dict(kwargs) },
    {},
  );
  return { value: toPlain(value), retcode };
}
