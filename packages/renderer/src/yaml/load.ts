import { markOrdered, SaltError, type Source, type Value } from '@salt-ts/core/internal';
import { readFull } from './full-reader.js';
import { checkSize, DATA_LIMITS } from './limits.js';
import { readSubset } from './subset-reader.js';
import { Declined } from './subset-scanner.js';

export interface LoadOptions {
  /** Marks every dict as ordered, as Salt's `yaml` renderer does and its filters do not. */
  readonly ordered?: boolean | undefined;
}

/** Reads one YAML document as Salt does. An empty one is None. */
export function loadYaml(source: Source, { ordered }: LoadOptions = {}): Value {
  const value = read(source);
  if (ordered) markAll(value);
  return value;
}

function markAll(value: Value): void {
  if (value instanceof Map) markOrdered(value).forEach(markAll);
  else if (Array.isArray(value)) value.forEach(markAll);
}

function read(source: Source): Value {
  checkSize(source);
  const value = readSubset(source.text);
  if (!(value instanceof Declined)) return value;
  const limit = DATA_LIMITS.fullParserCharacters;
  if (source.text.length <= limit) return readFull(source);
  throw new SaltError(
    'data-too-large',
    `YAML longer than ${limit} characters must be valid, with no tags or "?" keys`,
    {
      span: { source, start: value.offset, end: value.offset + 1 },
      help: 'simplify this part, or split the file',
    },
  );
}
