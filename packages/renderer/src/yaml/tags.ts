import { pairsOf, type Value } from '@salt-ts/core/internal';
import { parseInteger, parseReal, resolvePlain } from './scalars.js';

/** Gives undefined when the content does not fit the tag. A scalar arrives as its text. */
type Construct = (content: Value) => Value | undefined;

function scalar(construct: (text: string) => Value | undefined): Construct {
  return (content) => (typeof content === 'string' ? construct(content) : undefined);
}

function parseBoolean(text: string): Value | undefined {
  const value = resolvePlain(text.toLowerCase());
  return typeof value === 'boolean' ? value : undefined;
}

function pairs(content: Value): Value | undefined {
  if (!Array.isArray(content) || !content.every((item) => item instanceof Map && item.size === 1)) return undefined;
  return content.flatMap((item) => (item instanceof Map ? pairsOf(item) : []));
}

const asText = scalar((text) => text);

const CONSTRUCTORS = new Map<string, Construct>([
  ['str', asText],
  ['python/unicode', asText],
  ['timestamp', asText],
  ['null', scalar(() => null)],
  ['bool', scalar(parseBoolean)],
  ['int', scalar(parseInteger)],
  ['float', scalar(parseReal)],
  ['binary', scalar((text) => new Uint8Array(Buffer.from(text, 'base64')))],
  ['seq', (content) => (Array.isArray(content) ? content : undefined)],
  ['map', (content) => (content instanceof Map ? content : undefined)],
  ['omap', (content) => (content instanceof Map ? content : pairs(content))],
  ['pairs', pairs],
  ['set', (content) => (content instanceof Map ? [...content.keys()] : undefined)],
]);

/** A tag as authors write it: `!!str` for `tag:yaml.org,2002:str`. */
export function shortTag(tag: string): string {
  return tag.replace(/^tag:yaml\.org,2002:/, '!!');
}

/** Only tags for plain data are known, so no document can name code to run. */
export function constructorOf(tag: string): Construct | undefined {
  const name = shortTag(tag);
  return name.startsWith('!!') ? CONSTRUCTORS.get(name.slice(2)) : undefined;
}
