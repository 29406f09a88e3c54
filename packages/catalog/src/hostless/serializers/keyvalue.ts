import { type Dict, isDict, SaltError, str } from '@salt-ts/core/internal';
import { p } from '../../params.js';
import type { Serializer } from './index.js';
import { readOptions } from './options.js';

const OPTIONS = {
  separator: p.string('What stands between a key and its value.').default('='),
  line_ending: p.string('What stands between lines.').default('\n'),
  quoting: p.bool('True quotes values when writing; False removes quotes when reading.').optional(),
};

export const keyvalue: Serializer = {
  serialize(value, options) {
    const { separator, line_ending, quoting } = readOptions('keyvalue', OPTIONS, options);
    const pairs = isDict(value) ? [...value] : Array.isArray(value) ? value : [value];
    const lines = pairs.map((pair) => {
      if (!Array.isArray(pair) || pair.length !== 2) {
        throw new SaltError('not-serializable', 'the keyvalue serializer takes a dict, or a list of pairs');
      }
      const [key = '', text = ''] = pair.map(str);
      return (
        key + separator + (quoting && !/^[\w@%+=:,./-]+$/.test(text) ? `'${text.replaceAll("'", `'"'"'`)}'` : text)
      );
    });
    return lines.join(line_ending);
  },
  deserialize(source, options) {
    const { separator, quoting } = readOptions('keyvalue', OPTIONS, options);
    const data: Dict = new Map();
    for (const { 0: line, index: start } of source.text.matchAll(/[^\r\n]+/g)) {
      const at = line.indexOf(separator);
      const span = { source, start, end: start + line.length };
      if (at === -1) throw new SaltError('syntax-error', `this line has no "${separator}"`, { span });
      const text = line.slice(at + separator.length);
      data.set(line.slice(0, at), quoting === false ? text.replace(/^(["'])(.*)\1$/, '$2') : text);
    }
    return data;
  },
};
