import { type Dict, isDict, SaltError, str, type Value } from '@salt-ts/core/internal';
import { p } from '../../params.js';
import { expectDict } from '../lookup.js';
import type { Serializer } from './index.js';
import { readOptions } from './options.js';

const OPTIONS = {
  allow_no_value: p.bool('Allow keys that have no value.').default(false),
  delimiters: p.strings('What may stand between a key and its value. The first is written.').default(['=', ':']),
};

/** INI files as Python's configparser has them: keys in lower case, and a DEFAULT section that the others inherit. */
export const configparser: Serializer = {
  serialize(value, options) {
    const { allow_no_value, delimiters } = readOptions('configparser', OPTIONS, options);
    const lineOf = ([key, item]: [Value, Value]): string => {
      const name = str(key).toLowerCase();
      if (item !== null) return `${name} ${delimiters[0]} ${str(item).replaceAll('\n', '\n\t')}\n`;
      if (allow_no_value) return `${name}\n`;
      throw new SaltError('not-serializable', `"${name}" has no value`, { help: 'set allow_no_value' });
    };
    return [...expectDict(value, 'the data of an INI file')]
      .sort(([a], [b]) => Number(b === 'DEFAULT') - Number(a === 'DEFAULT'))
      .map(
        ([name, keys]) =>
          `[${str(name)}]\n${Array.from(expectDict(keys, `section "${str(name)}"`), lineOf).join('')}\n`,
      )
      .join('');
  },
  deserialize(source, options) {
    const { allow_no_value, delimiters } = readOptions('configparser', OPTIONS, options);
    const sections: Dict = new Map();
    let section: Dict | undefined;
    let open: { key: string; indent: number; gap: string } | undefined;
    for (const { 0: line, index: start } of source.text.matchAll(/^.*$(?:\r?\n)?/gm)) {
      const text = line.trim();
      const indent = line.search(/\S/);
      const fault = (message: string): SaltError =>
        new SaltError('syntax-error', message, { span: { source, start, end: start + line.trimEnd().length } });
      const header = /^\[(.+)\]/.exec(text)?.[1];
      if (/^[#;]/.test(text)) continue;
      if (text === '') open &&= { ...open, gap: `${open.gap}\n` };
      else if (section && open && indent > open.indent) {
        section.set(open.key, `${str(section.get(open.key) ?? '')}${open.gap}${text}`);
        open.gap = '\n';
      } else if (header !== undefined) {
        if (sections.has(header)) throw fault(`section "${header}" appears twice`);
        sections.set(header, (section = new Map()));
        open = undefined;
      } else {
        const [delimiter] = delimiters
          .filter((one) => text.includes(one))
          .sort((a, b) => text.indexOf(a) - text.indexOf(b));
        if (!section) throw fault('a [section] must come first');
        if (delimiter === undefined && !allow_no_value) throw fault('this key has no value');
        const at = delimiter === undefined ? text.length : text.indexOf(delimiter);
        open = { key: text.slice(0, at).trim().toLowerCase(), indent, gap: '\n' };
        if (section.has(open.key)) throw fault(`"${open.key}" appears twice in its section`);
        section.set(open.key, delimiter === undefined ? null : text.slice(at + delimiter.length).trim());
      }
    }
    return withDefaults(sections);
  },
};

function withDefaults(sections: Dict): Dict {
  const defaults = sections.get('DEFAULT');
  if (!isDict(defaults)) return sections;
  const own = [...sections].filter(([name]) => name !== 'DEFAULT');
  return new Map(own.map(([name, keys]) => [name, new Map([...defaults, ...expectDict(keys, 'a section')])]));
}
