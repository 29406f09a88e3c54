import { Config } from '@salt-ts/config/internal';
import { type Dict, isDict, str, type Value } from '@salt-ts/core/internal';

/** Which of a returner's settings a job wants, under the keys that Salt's jobs have. */
export interface Choice {
  /** The prefix of a second set of settings, such as `alternative`. */
  readonly ret_config?: string | undefined;
  /** Single settings, over all others. */
  readonly ret_kwargs?: Dict | undefined;
}

/** Gathers a returner's settings. Of the `layers` (config, grains, pillar), the first that has a key counts. */
export function settingsFor(
  prefix: string,
  defaults: Dict | undefined,
  layers: readonly Dict[],
  choice: Choice,
): Config {
  const prefixes = choice.ret_config ? [prefix, `${choice.ret_config}.${prefix}`] : [prefix];
  const given = [...prefixes.flatMap((one) => entriesUnder(one, layers)), ...(choice.ret_kwargs ?? [])];
  return new Config(new Map([...(defaults ?? []), ...given.filter(([, value]) => value !== null && value !== '')]));
}

/** `mysql.host: a` and `mysql: {host: a}`. The later entry wins, and as in Salt that is the second form. */
function entriesUnder(prefix: string, layers: readonly Dict[]): [Value, Value][] {
  const flat = layers
    .toReversed()
    .flatMap((layer) => [...layer])
    .filter(([key]) => str(key).startsWith(`${prefix}.`))
    .map(([key, value]): [Value, Value] => [str(key).slice(prefix.length + 1), value]);
  const nested = layers.find((layer) => layer.has(prefix))?.get(prefix);
  return isDict(nested) ? [...flat, ...nested] : flat;
}
