import { type JSONValue, search } from '@jmespath-community/jmespath';
import { Float, messageOf, PyObject, str, type Value } from '@salt-ts/core/internal';
import { toText, valueError } from '../python/arguments.js';
import { filter, type FilterTable } from '../signature.js';

/** Runs a JMESPath expression. Dicts that it only selects come back as they were, with their key order and floats. */
function query(data: Value, expression: string): Value {
  const originals = new Map<unknown, Value>();

  function lower(value: Value): JSONValue {
    if (value instanceof Float) return value.value;
    if (typeof value === 'bigint') return Number(value);
    if (value instanceof PyObject || value instanceof Uint8Array) return str(value);
    if (value === null || typeof value !== 'object') return value;
    // With no prototype, an expression cannot reach anything but the data.
    const lowered: JSONValue = Array.isArray(value)
      ? value.map(lower)
      : Object.setPrototypeOf(
          Object.fromEntries(Array.from(value, ([key, member]) => [str(key), lower(member)])),
          null,
        );
    if (value instanceof Map) originals.set(lowered, value);
    return lowered;
  }

  function raise(found: unknown): Value {
    if (typeof found === 'string' || typeof found === 'number' || typeof found === 'boolean') return found;
    if (typeof found !== 'object' || found === null) return null;
    if (Array.isArray(found)) return found.map(raise);
    return originals.get(found) ?? new Map(Object.entries(found).map(([key, member]) => [key, raise(member)]));
  }

  const lowered = lower(data);
  try {
    return raise(search(lowered, expression, { enable_legacy_literals: true }));
  } catch (error) {
    throw valueError(`the JMESPath expression failed: ${messageOf(error)}`);
  }
}

export default {
  json_query: filter(['data', 'expr'], ([data, expression]) => query(data, toText(expression))),
} satisfies FilterTable;
