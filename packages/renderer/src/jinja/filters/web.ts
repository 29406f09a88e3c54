import { str, truthy, type Value } from '@salt-ts/core/internal';
import { iterate, itemsOf } from '../iterate.js';
import { Undefined } from '../objects/undefined.js';
import { toDict, toInteger, toNumber, valueError } from '../python/arguments.js';
import { floatDigits } from '../python/format-number.js';
import { parseFloatText } from '../python/numbers.js';
import { escapeHtml, splitWords } from '../python/text.js';
import { filter, type FilterTable } from '../signature.js';

const ENTITIES = new Map(
  Object.entries({
    amp: '&',
    lt: '<',
    gt: '>',
    quot: '"',
    apos: "'",
    nbsp: '\xa0',
    copy: '©',
    reg: '®',
    laquo: '«',
    raquo: '»',
    ndash: '–',
    mdash: '—',
    hellip: '…',
    euro: '€',
  }),
);
const HOST = String.raw`(?:https?://|www\.)(?:[\w%-]+\.)*(?:[a-z]{2,63}|xn--[\w%]{2,59})|(?:[\w%-]{2,63}\.)+(?:com|net|int|edu|gov|org|info|mil)|https?://(?:\d{1,3}(?:\.\d{1,3}){3}|\[[\da-f:]+\])`;
const WEB_ADDRESS = new RegExp(String.raw`^(?:${HOST})(?::\d{1,5})?(?:[/?#]\S*)?$`, 'i');
const MAIL_ADDRESS = /^(?:mailto:)?((?!www\.)[^\s:@][^\s:]*@\w[\w.-]*\.\w+)$/;

function fileSize(value: Value, binary: boolean): string {
  const bytes = (typeof value === 'string' ? parseFloatText(value) : undefined) ?? toNumber(value, 'a size');
  const base = binary ? 1024 : 1000;
  if (bytes < base) return bytes === 1 ? '1 Byte' : `${Math.trunc(bytes)} Bytes`;
  let power = 1;
  while (power < 8 && bytes >= base ** (power + 1)) power += 1;
  const letter = (binary ? 'KMGTPEZY' : 'kMGTPEZY').charAt(power - 1);
  return `${floatDigits(bytes / base ** power, 'f', 1, false)} ${letter}${binary ? 'iB' : 'B'}`;
}

function percentEncode(value: Value, inQuery: boolean): string {
  const bytes = value instanceof Uint8Array ? Buffer.from(value) : Buffer.from(str(value));
  return bytes.toString('latin1').replace(inQuery ? /[^\w.~-]/g : /[^\w.~/-]/g, (char) => {
    return inQuery && char === ' ' ? '+' : `%${char.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`;
  });
}

function unescapeHtml(text: string): string {
  return text.replace(/&(?:#(x[\da-f]{1,5}|\d{1,6})|(\w+));/gi, (whole, code: string | undefined, name: string) =>
    code ? String.fromCodePoint(Number(`0${code}`)) : (ENTITIES.get(name) ?? whole),
  );
}

interface LinkStyle {
  readonly attributes: string;
  readonly longest: number;
  readonly schemes: readonly string[];
}

/** Links one word of escaped text. Brackets and punctuation around it stay outside the link. */
function link(word: string, { attributes, longest, schemes }: LinkStyle): string {
  const [, head = '', core = '', end = ''] = /^((?:[(<]|&lt;)*)(.*?)((?:[)>.,]|&gt;)*)$/.exec(word) ?? [];
  const unclosed = Math.max(0, core.split('(').length - core.split(')').length);
  const target = core + (new RegExp(`^(?:[^)]*\\)){0,${unclosed}}`).exec(end)?.[0] ?? '');
  const tail = word.slice(head.length + target.length);
  if (WEB_ADDRESS.test(target)) {
    const label = target.length > longest ? `${target.slice(0, longest)}...` : target;
    return `${head}<a href="${/^https?:\/\//.test(target) ? '' : 'https://'}${target}"${attributes}>${label}</a>${tail}`;
  }
  const mail = MAIL_ADDRESS.exec(target)?.[1];
  if (mail) return `${head}<a href="mailto:${mail}">${mail}</a>${tail}`;
  if (!schemes.some((scheme) => target !== scheme && target.startsWith(scheme))) return word;
  return `${head}<a href="${target}"${attributes}>${target}</a>${tail}`;
}

export default {
  filesizeformat: filter(['value', 'binary?'], ([value, binary]) => fileSize(value, truthy(binary))),
  striptags: filter(['value'], ([value]) =>
    unescapeHtml(splitWords(str(value).replace(/<!--[^]*?-->|<[^>]*>/g, '')).join(' ')),
  ),
  urlencode: filter(['value'], ([value]) => {
    const pairs =
      value instanceof Map ? [...value] : typeof value === 'string' ? undefined : itemsOf(value)?.map(iterate);
    if (!pairs) return percentEncode(value, false);
    if (pairs.some((pair) => pair.length !== 2))
      throw valueError('urlencode takes a string, a dict or a list of pairs');
    return pairs.map((pair) => pair.map((part) => percentEncode(part, true)).join('=')).join('&');
  }),
  xmlattr: filter(['d', 'autospace?'], ([value, autospace = true]) => {
    const attributes = [...toDict(value)]
      .filter(([, item]) => item !== null && !(item instanceof Undefined))
      .map(([key, item]) => {
        if (/[\s/>=]/.test(str(key))) throw valueError(`"${str(key)}" cannot be the name of an attribute`);
        return `${escapeHtml(str(key))}="${escapeHtml(str(item))}"`;
      });
    return (truthy(autospace) && attributes.length > 0 ? ' ' : '') + attributes.join(' ');
  }),
  urlize: filter(
    ['value', 'trim_url_limit?', 'nofollow?', 'target?', 'rel?', 'extra_schemes?'],
    ([value, longest = null, nofollow, target, rel, schemes]) => {
      const relations = new Set([...splitWords(str(rel ?? '')), 'noopener', ...(truthy(nofollow) ? ['nofollow'] : [])]);
      const style = {
        attributes: ` rel="${escapeHtml([...relations].sort().join(' '))}"${target ? ` target="${escapeHtml(str(target))}"` : ''}`,
        longest: longest === null ? Infinity : toInteger(longest),
        schemes: iterate(schemes ?? []).map(str),
      };
      return escapeHtml(str(value)).replace(/\S+/g, (word) => link(word, style));
    },
  ),
} satisfies FilterTable;
