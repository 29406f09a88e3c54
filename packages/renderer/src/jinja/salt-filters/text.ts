import { float, int, isInt, normalizePath, numeric, str, truthy, type Value } from '@salt-ts/core/internal';
import { iterate } from '../iterate.js';
import { parseFloatText, parseIntText } from '../python/numbers.js';
import { capitalize } from '../python/text.js';
import { refuse, toDict, toText, valueError } from '../python/arguments.js';
import { filter, type FilterTable } from '../signature.js';
import { toBytes } from './bytes.js';

/** Text as an int if it is one, else as a float if it is one, else unchanged. A float is cut to an int. */
function asNumber(value: Value): Value {
  if (typeof value !== 'string') {
    const number = numeric(value);
    if (number === undefined) refuse(value, 'the value', 'text or a number');
    return isInt(value) || !Number.isFinite(number) ? value : int(BigInt(Math.trunc(Number(number))));
  }
  const real = parseFloatText(value);
  return parseIntText(value, 10) ?? (real === undefined ? value : float(real));
}

/** A size that cannot be read is 0. */
function sizeInBytes(size: Value, defaultUnit: string, isMetric: boolean): Value {
  const [, amount = '', suffix] = /^(\d+\.?\d*|\.\d+)\s*([a-z]*)$/i.exec(str(size).trim()) ?? [];
  const unit = (suffix || defaultUnit).toLowerCase();
  if (amount === '' || !/^(?:b|[kmgtpezy](?:i?b)?)$/.test(unit)) return 0;
  const scale = (isMetric && /^.b$/.test(unit) ? 1000n : 1024n) ** BigInt('bkmgtpezy'.indexOf(unit.charAt(0)));
  return int(amount.includes('.') ? BigInt(Math.trunc(Number(amount) * Number(scale))) : BigInt(amount) * scale);
}

const ENCODINGS = new Map<string, readonly [BufferEncoding, unfit?: RegExp]>([
  ['utf8', ['utf8']],
  ['ascii', ['latin1', /[^\0-\x7f]/gu]],
  ['latin1', ['latin1', /[^\0-\xff]/gu]],
  ['iso88591', ['latin1', /[^\0-\xff]/gu]],
  ['utf16le', ['utf16le']],
  ['utf16', ['utf16le']],
]);

function encode(value: Value, encoding: Value, errors: Value): Uint8Array {
  if (encoding === null || value instanceof Uint8Array) return toBytes(value);
  const name = toText(encoding).toLowerCase().replace(/[-_]/g, '');
  const [nodeName, unfit] = ENCODINGS.get(name) ?? [];
  if (!nodeName)
    throw valueError(
      `the encoding "${str(encoding)}" is not supported`,
      `use one of ${[...ENCODINGS.keys()].join(', ')}`,
    );
  const text = toText(value).replace(unfit ?? /(?!)/, (char) => {
    if (errors === 'ignore' || errors === 'replace') return errors === 'ignore' ? '' : '?';
    throw valueError(`"${char}" cannot be written in ${str(encoding)}`);
  });
  return new Uint8Array(Buffer.from(name === 'utf16' ? `\ufeff${text}` : text, nodeName));
}

function encodeAll(value: Value, encodeText: (text: string) => Value): Value {
  const inner = (member: Value): Value => encodeAll(member, encodeText);
  if (value instanceof Map) return new Map(Array.from(value, ([key, member]) => [inner(key), inner(member)]));
  if (Array.isArray(value)) return value.map(inner);
  return typeof value === 'string' ? encodeText(value) : value;
}

const encodeDict = filter(['data', 'encoding?', 'errors?'], ([data, encoding = null, errors = null]) =>
  encodeAll(toDict(data), (text) => encode(text, encoding, errors)),
);
const encodeList = filter(['data', 'encoding?', 'errors?'], ([data, encoding = null, errors = null]) =>
  encodeAll([...iterate(data)], (text) => encode(text, encoding, errors)),
);

/** Reads the table that the `mysql` program draws, into rows named by one column. */
function readMysqlTable(lines: Value, key: Value): Value {
  const [header = [], ...rows] = iterate(lines)
    .map((item) => toText(item))
    .filter((line) => line.includes('|') && !line.startsWith('+'))
    .map((line) =>
      line
        .split('|')
        .slice(1, -1)
        .map((cell) => cell.trim()),
    );
  const keyColumn = header.indexOf(str(key));
  if (rows.length > 0 && keyColumn === -1) throw valueError(`the table has no column "${str(key)}"`);
  const cell = (row: string[], column: number): Value => asNumber(row[column] ?? '');
  return new Map(
    rows.map((row) => [cell(row, keyColumn), new Map(header.map((name, column) => [name, cell(row, column)]))]),
  );
}

export default {
  quote: filter(['txt'], ([value]) => {
    const text = truthy(value) ? toText(value) : '';
    return /^[\w@%+=:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", `'"'"'`)}'`;
  }),
  to_num: filter(['text'], ([text]) => asNumber(text)),
  str_to_num: filter(['text'], ([text]) => asNumber(text)),
  is_hex: filter(['value'], ([value]) => typeof value === 'string' && parseIntText(value, 16) !== undefined),
  contains_whitespace: filter(['text'], ([text]) =>
    iterate(text).some((item) => /^[\s\x1c-\x1f\x85]+$/.test(toText(item))),
  ),
  human_to_bytes: filter(['size', 'default_unit?', 'handle_metric?'], ([size, unit = 'B', isMetric]) =>
    sizeInBytes(size, toText(unit), truthy(isMetric)),
  ),
  to_snake_case: filter(['camel_input'], ([text]) =>
    toText(text)
      .replace(/(?<=\p{Ll})(?=\p{Lu})|(?<=.)(?=\p{Lu}\p{Ll})/gsu, '_')
      .toLowerCase(),
  ),
  to_camelcase: filter(['snake_input', 'uppercamel?'], ([text, isUpper]) =>
    toText(text)
      .split('_')
      .map((word, index) => (index > 0 || truthy(isUpper) ? capitalize(word) : word))
      .join(''),
  ),
  // Paths are POSIX paths everywhere, which is all that `use_posixpath` asks for.
  path_join: filter(['*parts', 'use_posixpath?'], ([parts]) => {
    const [root = '', ...rest] = parts.map((part) => normalizePath(toText(part)));
    return normalizePath(rest.reduce((path, part) => `${path.replace(/\/$/, '')}/${part.replace(/^\/+/, '')}`, root));
  }),
  to_bytes: filter(['s', 'encoding?', 'errors?'], ([text, encoding = null, errors = null]) =>
    encode(text, encoding, errors),
  ),
  json_encode_dict: encodeDict,
  json_decode_dict: encodeDict,
  json_encode_list: encodeList,
  json_decode_list: encodeList,
  mysql_to_dict: filter(['data', 'key'], ([lines, key]) => readMysqlTable(lines, key)),
} satisfies FilterTable;
