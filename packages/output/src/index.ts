import { dict, type Plain, toValue } from '@salt-ts/core/internal';
import { checkOutputter, formatOutput } from './format.js';

/** Gives the text that `--out=<outputter>` prints. `options` go by Salt's config keys, such as `state_output`. */
export async function format(
  data: Plain,
  outputter = 'nested',
  options: { readonly [key: string]: Plain } = {},
): Promise<string> {
  const unknown = checkOutputter(outputter);
  if (unknown) throw unknown;
  return formatOutput(toValue(data), outputter, dict(options));
}
