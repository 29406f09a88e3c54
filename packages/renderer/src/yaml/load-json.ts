import { type Dict, float, int, SaltError, type Source, type Value } from '@salt-ts/core/internal';
import { checkSize, DATA_LIMITS, tooDeep } from './limits.js';

const WORDS = new Map<string, Value>([
  ['null', null],
  ['true', true],
  ['false', false],
  ['NaN', Number.NaN],
  ['Infinity', Number.POSITIVE_INFINITY],
  ['-Infinity', Number.NEGATIVE_INFINITY],
]);
const ATOM = /null|true|false|NaN|-?Infinity|-?(?:0|[1-9]\d{0,4299})(\.\d+)?([eE][-+]?\d+)?/y;
const STRING_STOP = /["\\\0-\x1f]/g;
const ESCAPE = /\\(?:["\\/bfnrt]|u[\da-fA-F]{4})/y;

/** Reads JSON as Python does. `JSON.parse` would reorder keys, round large integers and take `2.0` for `2`. */
export function loadJson(source: Source): Value {
  checkSize(source);
  return new JsonReader(source).document();
}

class JsonReader {
  private readonly text: string;
  private pos: number;

  constructor(private readonly source: Source) {
    this.text = source.text;
    this.pos = this.text.startsWith('\ufeff') ? 1 : 0;
  }

  document(): Value {
    const value = this.value(0);
    return this.peek() === undefined ? value : this.fail('expected nothing after the value');
  }

  private fail(message: string): never {
    const span = { source: this.source, start: this.pos, end: this.pos + 1 };
    throw new SaltError('json-syntax', `invalid JSON: ${message}`, { span });
  }

  private peek(): string | undefined {
    let char = this.text[this.pos];
    while (char === ' ' || char === '\n' || char === '\t' || char === '\r') char = this.text[++this.pos];
    return char;
  }

  private take(char: string): boolean {
    if (this.peek() !== char) return false;
    this.pos += 1;
    return true;
  }

  private value(depth: number): Value {
    const char = this.peek();
    if (char === '"') return this.string();
    if (char !== '[' && char !== '{') return this.atom();
    if (depth >= DATA_LIMITS.depth) throw tooDeep({ source: this.source, start: this.pos, end: this.pos + 1 });
    this.pos += 1;
    return char === '[' ? this.list(depth + 1) : this.dict(depth + 1);
  }

  private list(depth: number): Value[] {
    const list: Value[] = [];
    if (this.take(']')) return list;
    do list.push(this.value(depth));
    while (this.take(','));
    return this.take(']') ? list : this.fail('expected "," or "]"');
  }

  private dict(depth: number): Dict {
    const dict: Dict = new Map();
    if (this.take('}')) return dict;
    do {
      const key = this.peek() === '"' ? this.string() : this.fail('expected a key in double quotes');
      dict.set(key, this.take(':') ? this.value(depth) : this.fail('expected ":"'));
    } while (this.take(','));
    return this.take('}') ? dict : this.fail('expected "," or "}"');
  }

  private atom(): Value {
    ATOM.lastIndex = this.pos;
    const [text, fraction, exponent] = ATOM.exec(this.text) ?? this.fail('expected a value');
    this.pos += text.length;
    const word = WORDS.get(text);
    if (word !== undefined) return word;
    if (fraction || exponent) return float(Number(text));
    return text.length < 16 ? Number(text) + 0 : int(BigInt(text));
  }

  private string(): string {
    const { text, pos: start } = this;
    let hasEscapes = false;
    for (STRING_STOP.lastIndex = start + 1; STRING_STOP.test(text); STRING_STOP.lastIndex = ESCAPE.lastIndex) {
      this.pos = ESCAPE.lastIndex = STRING_STOP.lastIndex - 1;
      if (this.text[this.pos] === '"') {
        this.pos += 1;
        return hasEscapes ? (JSON.parse(text.slice(start, this.pos)) as string) : text.slice(start + 1, this.pos - 1);
      }
      if (!ESCAPE.test(text))
        this.fail(text[this.pos] === '\\' ? 'unknown escape' : 'a line break or control character must be escaped');
      hasEscapes = true;
    }
    this.pos = start;
    return this.fail('this string is never closed');
  }
}
