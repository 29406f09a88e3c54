import { str, type Value } from '@salt-ts/core/internal';
import { toDict, valueError } from '../python/arguments.js';
import { filter, type FilterTable } from '../signature.js';

const ENTITIES = new Map([
  ['&', '&amp;'],
  ['<', '&lt;'],
  ['>', '&gt;'],
  ['"', '&quot;'],
]);

function escape(value: Value): string {
  return str(value).replace(/[&<>"]/g, (char) => ENTITIES.get(char) ?? char);
}

function xmlName(key: Value): string {
  if (typeof key === 'string' && /^[\p{L}_][\p{L}\p{N}_.:-]*$/u.test(key)) return key;
  throw valueError(`"${str(key)}" cannot be the name of an XML element or attribute`);
}

function isNested(value: Value): boolean {
  return Array.isArray(value) || value instanceof Map;
}

/** In a dict, scalars become attributes and the rest become children. A list repeats its element. */
function elements(key: Value, content: Value, margin: string): string {
  if (Array.isArray(content)) return content.map((item) => elements(key, item, margin)).join('');
  const name = xmlName(key);
  if (!(content instanceof Map))
    return content === '' ? `${margin}<${name}/>\n` : `${margin}<${name}>${escape(content)}</${name}>\n`;
  let [attributes, children] = ['', ''];
  for (const [member, value] of content) {
    if (isNested(value)) children += elements(member, value, `${margin} `);
    else attributes += ` ${xmlName(member)}="${escape(value)}"`;
  }
  return `${margin}<${name}${attributes}${children ? `>\n${children}${margin}</${name}>` : '/>'}\n`;
}

export default {
  xml: filter(['value'], ([value]) => {
    const root = [...toDict(value)].at(-1);
    if (!root || Array.isArray(root[1]))
      throw valueError('an XML document needs one root element', 'give a dict such as {"root": {...}}');
    return `<?xml version="1.0" ?>\n${elements(...root, '')}`;
  }),
} satisfies FilterTable;
