import { type Dict, didYouMean, type MaybePromise, SaltError, toPlain, type Value } from '@salt-ts/core/internal';
import { pluggedIn } from '@salt-ts/plugins/internal';

/** Gives undefined when the data is not of the shape that it shows. The nested outputter then takes over. */
export type Outputter = (data: Value, opts: Dict) => MaybePromise<string | undefined>;

const nested = async (): Promise<Outputter> => (await import('./nested.js')).nested;
const txt = async (): Promise<Outputter> => (await import('./plain.js')).txt;

const OUTPUTTERS = new Map<string, () => Promise<Outputter>>([
  ['nested', nested],
  ['grains', nested],
  ['highstate', async () => (await import('./highstate/report.js')).highstate],
  ['json', async () => (await import('./serialized.js')).json],
  ['yaml', async () => (await import('./serialized.js')).yaml],
  ['txt', txt],
  ['text', txt],
  ['raw', async () => (await import('./plain.js')).raw],
  ['pprint', async () => (await import('./plain.js')).pprint],
  ['newline_values_only', async () => (await import('./plain.js')).valuesOnly],
  ['key', async () => (await import('./key.js')).key],
  ['no_return', async () => (await import('./nested.js')).noReturn],
  ['table', async () => (await import('./table.js')).table],
  ['profile', async () => (await import('./profile.js')).profile],
  ['quiet', () => Promise.resolve(() => '')],
]);

/** The error for a name that is no outputter, so that a command can refuse it before it runs a job. */
export function checkOutputter(name: string, opts: Dict = new Map()): SaltError | undefined {
  if (OUTPUTTERS.has(name) || pluggedIn(opts, 'outputters').has(name)) return undefined;
  const names = [...OUTPUTTERS.keys()];
  const help = didYouMean(name, names) ?? `choose one of ${names.join(', ')}`;
  return new SaltError('unknown-outputter', `there is no outputter named "${name}"`, { help });
}

/** Data as text that ends in a newline, or is empty. An unknown outputter stands for `nested`. */
export async function formatOutput(data: Value, outputter: string, opts: Dict): Promise<string> {
  const plugged = OUTPUTTERS.has(outputter) ? undefined : pluggedIn(opts, 'outputters').get(outputter);
  const format: Outputter = plugged
    ? (value) => plugged(toPlain(value))
    : await (OUTPUTTERS.get(outputter) ?? nested)();
  const text = (await format(data, opts))?.trimEnd() ?? (await formatOutput(data, 'nested', opts)).trimEnd();
  return text && `${text}\n`;
}
