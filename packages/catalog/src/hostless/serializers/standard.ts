import { SaltError } from '@salt-ts/core/internal';
import { dumpJson, dumpPython, dumpYaml, loadJson, loadYaml } from '@salt-ts/renderer/internal';
import { p } from '../../params.js';
import type { Serializer } from './index.js';
import { readOptions } from './options.js';

const YAML_OPTIONS = {
  default_flow_style: p.bool('True for `{}` and `[]` throughout, False for blocks.').optional(),
  default_style: p.choice(['"', "'", '|', '>', ''], 'How to quote every scalar.').default(''),
  allow_unicode: p.bool('Write characters outside ASCII as they are.').default(false),
  sort_keys: p.bool('Sort the keys of dicts.').default(true),
  indent: p.int('Spaces for each level.').optional(),
  width: p.number('Where to break lines.').optional(),
  explicit_start: p.bool('Start with `---`.').default(false),
  explicit_end: p.bool('End with `...`.').default(false),
};

const JSON_OPTIONS = {
  indent: p.any('Spaces, or the text, for each level.').optional(),
  sort_keys: p.bool('Sort the keys of dicts.').default(false),
  ensure_ascii: p.bool('Escape characters outside ASCII.').default(false),
  separators: p.strings('What follows an item, and what follows a key.').optional(),
};

export const yaml: Serializer = {
  serialize(value, given) {
    const options = readOptions('yaml', YAML_OPTIONS, given);
    const text = dumpYaml(value, {
      flowStyle: options.default_flow_style ?? null,
      defaultStyle: options.default_style || undefined,
      allowUnicode: options.allow_unicode,
      sortKeys: options.sort_keys,
      indent: options.indent,
      width: options.width,
      explicitStart: options.explicit_start,
      explicitEnd: options.explicit_end,
    });
    return text.replace(/\n(?:\.\.\.\n)?$/, '');
  },
  deserialize(source, options) {
    readOptions('yaml', {}, options);
    return loadYaml(source);
  },
};

export const json: Serializer = {
  serialize(value, given) {
    const { indent, sort_keys, ensure_ascii, separators } = readOptions('json', JSON_OPTIONS, given);
    const [afterItem, afterKey] = separators ?? [];
    if (separators && separators.length !== 2)
      throw new SaltError('invalid-argument', '"separators" must hold two texts');
    return dumpJson(value, {
      indent: indent === undefined || typeof indent === 'string' ? indent : Number(indent),
      sortKeys: sort_keys,
      ensureAscii: ensure_ascii,
      separators: afterItem === undefined || afterKey === undefined ? undefined : [afterItem, afterKey],
    });
  },
  deserialize(source, options) {
    readOptions('json', {}, options);
    return loadJson(source);
  },
};

export const python: Serializer = {
  serialize(value, given) {
    const { indent } = readOptions('python', { indent: p.int('Spaces for each level.').default(1) }, given);
    // Salt passes the data through JSON first, which makes keys text and tuples lists.
    return dumpPython(loadJson({ file: '<data>', text: dumpJson(value) }), indent);
  },
  deserialize() {
    throw new SaltError('unknown-serializer', 'the python serializer only writes');
  },
};
