import { type Dict, PyObject, type Source, str, truthy, type Value } from '@salt-ts/core/internal';
import { dumpJson, type JsonOptions } from '../../yaml/dump-json.js';
import { dumpPython } from '../../yaml/dump-python.js';
import { dumpYaml, scalarText } from '../../yaml/dump-yaml.js';
import { loadJson } from '../../yaml/load-json.js';
import { loadYaml } from '../../yaml/load.js';
import { iterate } from '../iterate.js';
import { refuse, toDict, toInteger, toText } from '../python/arguments.js';
import { filter, type FilterTable } from '../signature.js';

function toYaml(value: Value, flowStyle: Value): string {
  const text = dumpYaml(value, { flowStyle: flowStyle === null ? null : truthy(flowStyle) });
  return text.trim().replace(/\n\.\.\.$/, '');
}

function refuseInJson(member: Value): never {
  return refuse(member, 'the value', 'one that JSON can hold');
}

function toJson(value: Value, given: Value, { sortKeys, ensureAscii, separators }: JsonOptions): string {
  const indent = given === null || typeof given === 'string' ? given : toInteger(given);
  return dumpJson(value, { indent, sortKeys, ensureAscii, separators, fallback: refuseInJson });
}

function separatorsOf(value: Value): JsonOptions['separators'] {
  if (value === null) return undefined;
  const [item = null, key = null] = iterate(value);
  return [toText(item), toText(key)];
}

/** What `{% import 'f' as x %}` gives stands for its text. */
function asSource(file: string, value: Value): Source {
  if (value instanceof Uint8Array) return { file, text: new TextDecoder().decode(value) };
  return { file, text: value instanceof PyObject ? value.str() : toText(value) };
}

function doubleQuoted(value: Value): string {
  return dumpYaml(str(value), { defaultStyle: '"', allowUnicode: false, width: -1 }).slice(0, -1);
}

export default {
  yaml: filter(['value', 'flow_style?'], ([value, flowStyle = true]) => toYaml(value, flowStyle)),
  json: filter(['value', 'sort_keys?', 'indent?'], ([value, sortKeys = true, indent = null]) =>
    toJson(value, indent, { sortKeys: truthy(sortKeys) }),
  ),
  tojson: filter(
    ['val', 'indent?', 'sort_keys?', 'ensure_ascii?', 'separators?'],
    ([value, indent = null, sortKeys = false, ensureAscii = true, separators = null]) => {
      const options = {
        sortKeys: truthy(sortKeys),
        ensureAscii: truthy(ensureAscii),
        separators: separatorsOf(separators),
      };
      return toJson(value, indent, options).replace(/[<>&']/g, (char) => `\\u00${char.charCodeAt(0).toString(16)}`);
    },
  ),
  python: filter(['value'], ([value]) => dumpPython(value)),
  dict_to_sls_yaml_params: filter(['value', 'flow_style?'], ([value, flowStyle = false]) =>
    toYaml(
      Array.from(toDict(value), (entry): Dict => new Map([entry])),
      flowStyle,
    ),
  ),
  load_yaml: filter(['value'], ([value]) => loadYaml(asSource('<text given to load_yaml>', value))),
  load_json: filter(['value'], ([value]) => loadJson(asSource('<text given to load_json>', value))),
  load_text: filter(['value'], ([value]) => (value instanceof PyObject ? value.str() : value)),
  yaml_dquote: filter(['text'], ([text]) => doubleQuoted(text)),
  // Inside single quotes a run of line breaks needs one more, or it would be read back as a space.
  yaml_squote: filter(['text'], ([text]) => `'${str(text).replaceAll("'", "''").replace(/\n+/g, '$&\n')}'`),
  yaml_encode: filter(['data'], ([data]) => {
    if (Array.isArray(data) || data instanceof Map || data instanceof PyObject) refuse(data, 'the value', 'a scalar');
    return typeof data === 'string' ? doubleQuoted(data) : scalarText(data);
  }),
} satisfies FilterTable;
