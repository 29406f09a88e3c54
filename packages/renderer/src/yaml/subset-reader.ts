import type { Dict, Value } from '@salt-ts/core/internal';
import { withMerged } from './anchors.js';
import { FlowReader } from './subset-flow.js';
import { attempt, COLON, Declined, HASH, NEWLINE, SPACE, TAB } from './subset-scanner.js';

/** The column of the end of the document. */
const END = -1;

const MERGE = Symbol('<<');
type Key = Value | typeof MERGE;

/** Keys repeat, and sharing them saves memory and hashing. A longer one would be a view that keeps its whole document. */
const KEYS = new Map<string, Key>();
const LONGEST_SHARED_KEY = 12;
const MOST_SHARED_KEYS = 4096;

/** Anything but tab, newline and the printable characters that are never a line break. */
const UNUSUAL = /[^\t\n -~\xa0-\u2027\u202a-\ufefe\uff00-\ufffd]/;

/**
 * Reads the YAML that nearly all trees keep to, many times faster than the full parser. It declines
 * tags, `?` keys, directives, and every mistake, so that it never has to explain one.
 */
export function readSubset(text: string): Value | Declined {
  const normal = text.replace(/^\ufeff/, '').replaceAll('\r\n', '\n');
  const unusual = normal.search(UNUSUAL);
  const result = unusual === -1 ? attempt(() => new BlockReader(normal).document()) : new Declined(unusual);
  return result instanceof Declined ? new Declined(originalOffset(text, result.offset)) : result;
}

/** Counts back in the byte-order mark and the carriage returns that were dropped. */
function originalOffset(text: string, offset: number): number {
  let original = offset + (text.startsWith('\ufeff') ? 1 : 0);
  for (let at = text.indexOf('\r\n'); at !== -1 && at < original; at = text.indexOf('\r\n', at + 1)) original += 1;
  return original;
}

/** Each method that reads a node starts on its first character, and ends on that of the next line with content. */
class BlockReader extends FlowReader {
  private column = END;

  document(): Value {
    this.nextContent();
    if (this.column === END && this.text.startsWith('---', this.pos)) this.passMarker();
    else if (this.column === END && this.pos < this.text.length) this.decline();
    const value = this.column === END ? null : this.node(END, true);
    if (this.column === END && this.text.startsWith('...', this.pos)) this.passMarker();
    return this.pos < this.text.length ? this.decline() : value;
  }

  private passMarker(): void {
    this.pos += 3;
    this.endLine();
  }

  /** From the start of a line, passes blank lines and comments. */
  private nextContent(): void {
    const { text } = this;
    for (let lineStart = this.pos; lineStart < text.length;) {
      let at = lineStart;
      let code = text.charCodeAt(at);
      while (code === SPACE) code = text.charCodeAt(++at);
      if (code === NEWLINE) lineStart = at + 1;
      else if (code === HASH) lineStart = this.lineEnd(at) + 1;
      else {
        this.pos = at;
        if (code === TAB) this.decline();
        this.column = at === text.length || (at === lineStart && this.isDocumentMarker(at)) ? END : at - lineStart;
        return;
      }
    }
    this.pos = text.length;
    this.column = END;
  }

  private atLineEnd(): boolean {
    const code = this.skipBlanks();
    return code === NEWLINE || code === HASH || this.pos >= this.text.length;
  }

  private endLine(): void {
    if (!this.atLineEnd()) this.decline();
    this.pos = this.lineEnd(this.pos) + 1;
    this.nextContent();
  }

  private atDash(): boolean {
    return this.text[this.pos] === '-' && this.isBlank(this.pos + 1);
  }

  private atColon(): boolean {
    return this.skipBlanks() === COLON && this.isBlank(this.pos + 1);
  }

  /** `mayNest` is false after a key on the same line, where no block list or dict can start. */
  private node(parentIndent: number, mayNest: boolean): Value {
    const start = this.pos;
    const char = this.text[start];
    let value: Value;
    if (char === '|' || char === '>') {
      value = this.blockScalar(parentIndent);
      this.nextContent();
      return value;
    }
    if (mayNest && this.atDash()) return this.list();
    if (char === '&') return this.anchored(this.afterAnchor.bind(this, parentIndent, mayNest));
    if (char === '[' || char === '{' || char === '*') value = this.flowNode();
    else if (char === '"' || char === "'") {
      value = this.quoted(char);
      if (mayNest && this.atColon()) return this.dict(value, start);
    } else {
      const line = this.plainStart(false);
      if (mayNest && this.atColon()) return this.dict(this.key(line), start);
      value = this.resolve(this.plainRest(line, parentIndent, false));
    }
    this.endLine();
    return value;
  }

  private list(): Value[] {
    const list: Value[] = [];
    const indent = this.column;
    this.descend();
    do {
      const dash = this.pos++;
      while (this.text.charCodeAt(this.pos) === SPACE) this.pos += 1;
      if (this.text.charCodeAt(this.pos) === TAB) this.decline();
      if (this.atLineEnd()) this.endLine();
      else this.column = indent + this.pos - dash;
      list.push(this.column > indent ? this.node(indent, true) : null);
    } while (this.column === indent && this.atDash());
    return this.column > indent ? this.decline() : this.ascend(list);
  }

  private key(plain: string): Key {
    let key = KEYS.get(plain);
    if (key === undefined) {
      key = plain === '<<' ? MERGE : this.resolve(plain);
      if (typeof key === 'string' && key.length <= LONGEST_SHARED_KEY && KEYS.size < MOST_SHARED_KEYS)
        KEYS.set(key, key);
    }
    return key;
  }

  private afterAnchor(parentIndent: number, mayNest: boolean): Value {
    if (!mayNest) return this.valueAfterKey(parentIndent);
    if (!this.atLineEnd()) return this.node(parentIndent, false);
    this.endLine();
    return this.column > parentIndent ? this.node(parentIndent, true) : this.decline();
  }

  private dict(firstKey: Key, firstStart: number): Dict {
    const dict: Dict = new Map();
    const indent = this.column;
    let merges: Value[] | undefined;
    let key = firstKey;
    let start = firstStart;
    this.descend();
    for (;;) {
      this.endKey(dict, key === MERGE ? '<<' : key, start);
      const value = this.valueAfterKey(indent);
      if (key === MERGE) (merges ??= []).push(value);
      else dict.set(key, value);
      if (this.column < indent) return this.ascend(merges ? this.merged(dict, merges) : dict);
      if (this.column > indent) this.decline();
      start = this.pos;
      const char = this.text[start];
      key = char === '"' || char === "'" ? this.quoted(char) : this.key(this.plainStart(false));
      if (!this.atColon()) this.decline();
    }
  }

  private merged(dict: Dict, merges: Value[]): Dict {
    return this.checked(() => withMerged(dict, merges));
  }

  private valueAfterKey(indent: number): Value {
    if (!this.atLineEnd()) return this.node(indent, false);
    this.endLine();
    if (this.column > indent) return this.node(indent, true);
    return this.column === indent && this.atDash() ? this.list() : null;
  }
}
