import { type Dict, isFloat, isOrdered, PyObject, repr, Tuple, typeName, type Value } from '@salt-ts/core/internal';
import { itemsOf } from '../jinja/iterate.js';
import { sortedEntries } from './key-order.js';
import { DATA_LIMITS, tooDeep } from './limits.js';
import { LineWriter } from './line-writer.js';
import { chooseStyle, LINE_BREAK, type ScalarStyle } from './scalar-style.js';
import { looksTyped } from './scalars.js';

export interface YamlOptions {
  /** True for `{}` and `[]` throughout, false for blocks. The default, null, uses them where only scalars are inside. */
  readonly flowStyle?: boolean | null | undefined;
  /** By default a dict is sorted unless it is marked as ordered. True sorts every dict, and false none. */
  readonly sortKeys?: boolean | undefined;
  readonly indent?: number | undefined;
  /** 80 by default. Lines are never broken if it is negative. */
  readonly width?: number | undefined;
  /** False writes everything outside ASCII as escapes. */
  readonly allowUnicode?: boolean | undefined;
  readonly defaultStyle?: Exclude<ScalarStyle, 'plain'> | undefined;
  readonly explicitStart?: boolean | undefined;
  readonly explicitEnd?: boolean | undefined;
}

type Collection = Value[] | Dict | PyObject;

interface Place {
  /** The indentation of the enclosing collection. The root has none. */
  readonly indent: number | undefined;
  readonly inFlow: boolean;
  readonly role: 'item' | 'key' | 'value';
}

const TIMESTAMP =
  /^\d{4}-(?:\d\d-\d\d|\d\d?-\d\d?(?:[Tt]|[ \t]+)\d\d?:\d\d:\d\d(?:\.\d*)?(?:[ \t]*(?:Z|[-+]\d\d?(?::\d\d)?))?)$/;
const LONGEST_KEY_BYTES = 128;

/** Writes a YAML document, byte for byte as Salt does. The text ends in a newline. */
export function dumpYaml(value: Value, options: YamlOptions = {}): string {
  return new Dumper(options).document(value);
}

function isCollection(value: Value): value is Collection {
  return Array.isArray(value) || value instanceof Map || typeName(value) === 'set';
}

export function scalarText(value: Value): string {
  if (typeof value === 'string') return value;
  if (value === null || typeof value === 'boolean') return String(value);
  if (value instanceof Uint8Array)
    return Buffer.from(value)
      .toString('base64')
      .replace(/.{1,76}/g, '$&\n');
  // Salt writes NULL for whatever it has no form for.
  if (value instanceof PyObject) return value.typeName.startsWith('date') ? value.str() : 'NULL';
  return isFloat(value)
    ? repr(value)
        .replace(/inf|nan/, '.$&')
        .replace(/^(-?\d)e/, '$1.0e')
    : repr(value);
}

class Dumper {
  private readonly out: LineWriter;
  private readonly step: number;
  /** Collections that occur more than once, with the name that each gets. */
  private readonly anchors = new Map<Value, string>();
  /** Each dict is gone through twice, and sorting it is most of the work. */
  private readonly flattened = new Map<Collection, Value[]>();
  private readonly written = new Set<Value>();

  constructor(private readonly options: YamlOptions) {
    const { indent = 2, width = 80, allowUnicode = true } = options;
    const step = (this.step = indent > 1 && indent < 10 ? indent : 2);
    this.out = new LineWriter({ step, allowUnicode, width: width < 0 ? Infinity : width > 2 * step ? width : 80 });
  }

  document(value: Value): string {
    const { out, options } = this;
    this.nameRepeats(value, new Set(), 0);
    if (options.explicitStart) out.word('---');
    this.node(value, { indent: undefined, inFlow: false, role: 'item' });
    out.moveTo(0);
    return options.explicitEnd || out.endsOpen ? `${out.text}...\n` : out.text;
  }

  private entries(dict: Dict | PyObject): [Value, Value][] {
    const members: Dict = dict instanceof Map ? dict : new Map(itemsOf(dict)?.map((item) => [item, null]));
    return ((this.options.sortKeys ?? !isOrdered(members)) && sortedEntries(members)) || [...members];
  }

  private members(collection: Collection): Value[] {
    if (Array.isArray(collection)) return collection;
    let members = this.flattened.get(collection);
    if (!members) {
      this.flattened.set(collection, (members = []));
      for (const [key, value] of this.entries(collection)) members.push(key, value);
    }
    return members;
  }

  private nameRepeats(value: Value, seen: Set<Value>, depth: number): void {
    if (!isCollection(value) || (value instanceof Tuple && value.length === 0) || this.anchors.has(value)) return;
    if (depth > 2 * DATA_LIMITS.depth) throw tooDeep();
    if (seen.has(value)) this.anchors.set(value, `id${String(this.anchors.size + 1).padStart(3, '0')}`);
    else {
      seen.add(value);
      for (const member of this.members(value)) this.nameRepeats(member, seen, depth + 1);
    }
  }

  private node(value: Value, place: Place): void {
    if (!isCollection(value)) return this.scalar(value, place);
    const anchor = this.anchors.get(value);
    if (anchor) {
      if (this.written.has(value)) return this.out.word(`*${anchor}`);
      this.written.add(value);
      this.out.word(`&${anchor}`);
    }
    if (value instanceof PyObject) this.out.word('!!set');
    const members = this.members(value);
    const isLeaf = (member: Value): boolean => !isCollection(member) && !(member instanceof Uint8Array);
    const wantsFlow = this.options.flowStyle ?? (!this.options.defaultStyle && members.every(isLeaf));
    if (place.inFlow || members.length === 0 || wantsFlow) this.flow(members, !Array.isArray(value), place);
    else this.block(members, !Array.isArray(value), place);
  }

  /** The members of a dict alternate between key and value. */
  private flow(members: Value[], isDict: boolean, place: Place): void {
    const { out } = this;
    const indent = (place.indent ?? 0) + this.step;
    out.openBracket(isDict ? '{' : '[');
    for (let at = 0; at < members.length; at++) {
      const member = members[at] ?? null;
      if (at > 0) out.append(',');
      out.wrap(indent);
      if (isDict && this.isSimpleKey(member)) {
        this.node(member, { indent, inFlow: true, role: 'key' });
        out.append(':');
      } else if (isDict) {
        out.word('?');
        this.node(member, { indent, inFlow: true, role: 'value' });
        out.wrap(indent);
        out.word(':');
      }
      this.node(isDict ? (members[++at] ?? null) : member, { indent, inFlow: true, role: 'value' });
    }
    out.append(isDict ? '}' : ']');
  }

  private block(members: Value[], isDict: boolean, place: Place): void {
    const { out } = this;
    const staysLevel = !isDict && place.role === 'value' && !out.isInMargin;
    const indent = place.indent === undefined ? 0 : place.indent + (staysLevel ? 0 : this.step);
    for (let at = 0; at < members.length; at++) {
      const member = members[at] ?? null;
      if (isDict && this.isSimpleKey(member)) {
        out.moveTo(indent);
        this.node(member, { indent, inFlow: false, role: 'key' });
        out.append(':');
      } else {
        out.openEntry(indent, isDict ? '?' : '-');
        this.node(member, { indent, inFlow: false, role: isDict ? 'value' : 'item' });
        if (isDict) out.openEntry(indent, ':');
      }
      if (isDict) this.node(members[++at] ?? null, { indent, inFlow: false, role: 'value' });
    }
  }

  private isSimpleKey(key: Value): boolean {
    if (isCollection(key)) return this.members(key).length === 0;
    const text = scalarText(key);
    return !LINE_BREAK.test(text) && Buffer.byteLength(text) <= LONGEST_KEY_BYTES;
  }

  private scalar(value: Value, { indent = 0, inFlow, role }: Place): void {
    const { allowUnicode = true, defaultStyle } = this.options;
    const text = scalarText(value);
    const [isKey, isText, isBytes] = [role === 'key', typeof value === 'string', value instanceof Uint8Array];
    const wanted = isBytes
      ? '|'
      : (defaultStyle ?? (isText && (looksTyped(text) || TIMESTAMP.test(text)) ? "'" : 'plain'));
    const style = chooseStyle(text, wanted, { inFlow, isKey, allowUnicode });
    if (isBytes) this.out.word('!!binary');
    else if (!isText && style !== 'plain') this.out.word('!');
    this.out.scalar(text, style, isKey ? undefined : indent + this.step);
  }
}
