import { Float, PyObject, Tuple, type Value } from './values.js';

const NEEDS_ESCAPE = /[\\'"]|(?! )[\p{C}\p{Z}]/gu;
const SHORT_ESCAPES = new Map([
  ['\\', '\\\\'],
  ['\n', '\\n'],
  ['\r', '\\r'],
  ['\t', '\\t'],
]);

/** Python's `str()`. */
export function str(value: Value): string {
  if (typeof value === 'string') return value;
  if (typeof value === 'number' && Number.isSafeInteger(value)) return String(value);
  return value instanceof PyObject ? value.str() : repr(value);
}

/** Python's `repr()`. */
export function repr(value: Value): string {
  return reprWithin(value, []);
}

function reprWithin(value: Value, parents: Value[]): string {
  if (value === null) return 'None';
  if (typeof value === 'string') return quote(value, NEEDS_ESCAPE);
  if (typeof value === 'boolean') return value ? 'True' : 'False';
  if (typeof value === 'bigint') return value.toString();
  if (typeof value === 'number') return Number.isSafeInteger(value) ? String(value) : floatRepr(value);
  if (value instanceof Float) return floatRepr(value.value);
  if (value instanceof PyObject) return value.repr();
  if (value instanceof Uint8Array) {
    return `b${quote(Array.from(value, (byte) => String.fromCharCode(byte)).join(''), /[\\'"]|[^ -~]/g)}`;
  }
  if (parents.includes(value)) return value instanceof Map ? '{...}' : '[...]';
  const chain = [...parents, value];
  const show = (item: Value): string => reprWithin(item, chain);
  if (value instanceof Map) return `{${Array.from(value, ([key, item]) => `${show(key)}: ${show(item)}`).join(', ')}}`;
  const items = value.map(show).join(', ');
  return value instanceof Tuple ? `(${items}${value.length === 1 ? ',' : ''})` : `[${items}]`;
}

/** A float as Python prints it: the shortest exact digits, with an exponent below 1e-4 and from 1e16. */
export function floatRepr(value: number): string {
  if (Number.isNaN(value)) return 'nan';
  if (!Number.isFinite(value)) return value > 0 ? 'inf' : '-inf';
  if (value === 0) return Object.is(value, -0) ? '-0.0' : '0.0';
  const size = Math.abs(value);
  if (size < 1e-4 || size >= 1e16) return value.toExponential().replace(/e([+-])(\d)$/, 'e$10$2');
  return Number.isInteger(value) ? `${value}.0` : String(value);
}

function quote(text: string, special: RegExp): string {
  const mark = text.includes("'") && !text.includes('"') ? '"' : "'";
  const escaped = text.replace(special, (char) => {
    if (char === '"' || char === "'") return char === mark ? `\\${char}` : char;
    return SHORT_ESCAPES.get(char) ?? escapeCodePoint(char.codePointAt(0) ?? 0);
  });
  return mark + escaped + mark;
}

/** A character as a Python escape: `\x1b`, `\u202e` or `\U0001f9c2`. */
export function escapeCodePoint(code: number): string {
  const [letter, width] = code < 0x100 ? ['x', 2] : code < 0x10000 ? ['u', 4] : ['U', 8];
  return `\\${letter}${code.toString(16).padStart(width, '0')}`;
}
