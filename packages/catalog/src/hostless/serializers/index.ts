import { type Dict, didYouMean, SaltError, type Source, type Value } from '@salt-ts/core/internal';

/** One of Salt's serializers. `options` has the keywords that Salt's takes, and an unknown one is an error. */
export interface Serializer {
  serialize(value: Value, options: Dict): string;
  deserialize(source: Source, options: Dict): Value;
}

const SERIALIZERS = new Map<string, () => Promise<Serializer>>([
  ['yaml', async () => (await import('./standard.js')).yaml],
  ['json', async () => (await import('./standard.js')).json],
  ['python', async () => (await import('./standard.js')).python],
  ['configparser', async () => (await import('./configparser.js')).configparser],
  ['keyvalue', async () => (await import('./keyvalue.js')).keyvalue],
  ['toml', async () => (await import('./toml.js')).toml],
]);

export function loadSerializer(name: string): Promise<Serializer> {
  const load = SERIALIZERS.get(name);
  if (load) return load();
  const help = didYouMean(name, SERIALIZERS.keys()) ?? `use one of ${[...SERIALIZERS.keys()].join(', ')}`;
  return Promise.reject(new SaltError('unknown-serializer', `there is no serializer "${name}"`, { help }));
}
