import { type Dict, repr, SaltError, type Source, type Value } from '@salt-ts/core/internal';
import { dumpJson, dumpYaml, loadYaml } from '@salt-ts/renderer/internal';

/** Controls that JSON and YAML may hold as they are, and that a terminal would obey. */
const RAW_CONTROLS = /[\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g;

export function json(data: Value, opts: Dict): string {
  const setting = opts.get('output_indent') ?? 4;
  const indent = setting === 'pretty' || typeof setting !== 'number' ? 4 : setting < 0 ? undefined : setting;
  const text = dumpJson(data, { indent, sortKeys: setting === 'pretty', fallback: repr });
  return text.replace(RAW_CONTROLS, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

export function yaml(data: Value, opts: Dict): string {
  const indent = opts.get('output_indent');
  const layout = typeof indent === 'number' ? { flowStyle: indent < 0, indent } : { flowStyle: false };
  const text = dumpYaml(data, layout);
  return text.search(RAW_CONTROLS) === -1 ? text : dumpYaml(data, { ...layout, allowUnicode: false });
}

export function parseTheme(source: Source): Dict {
  const theme = loadYaml(source);
  if (theme instanceof Map) return theme;
  throw new SaltError('bad-theme', `${source.file} must be a dict of colour names and codes`);
}
