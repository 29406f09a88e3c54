import { type Dict, dictHas, type Value } from '@salt-ts/core/internal';
import { DATA_LIMITS } from './limits.js';
import { HASH, NEWLINE, SubsetScanner } from './subset-scanner.js';

/** YAML looks no further than 1,024 characters for the colon after a key. */
const LONGEST_KEY = 1000;

/** Adds `[...]` and `{...}`, whose lines Salt lets stand at any indentation. */
export class FlowReader extends SubsetScanner {
  private depth = 0;

  protected descend(): void {
    if (++this.depth > DATA_LIMITS.depth) this.decline();
  }

  protected ascend<T>(collection: T): T {
    this.depth -= 1;
    return collection;
  }

  /** Passes the colon that ends a key, which must be short, on one line, and new to its dict. */
  protected endKey(dict: Dict, key: Value, start: number): void {
    if (this.pos - start > LONGEST_KEY || dictHas(dict, key)) this.decline();
    for (let at = start; at < this.pos; at++) if (this.text.charCodeAt(at) === NEWLINE) this.decline();
    this.pos += 1;
  }

  protected flowNode(): Value {
    const char = this.text[this.pos];
    if (char === '[') return this.flowList();
    if (char === '{') return this.flowDict();
    if (char === '"' || char === "'") return this.quoted(char);
    return this.resolve(this.plainRest(this.plainStart(true), -1, true));
  }

  private flowList(): Value[] {
    const list: Value[] = [];
    this.descend();
    this.pos += 1;
    while (!this.closes(']')) {
      list.push(this.flowNode());
      this.endItem(']');
    }
    return this.ascend(list);
  }

  private flowDict(): Dict {
    const dict: Dict = new Map();
    this.descend();
    this.pos += 1;
    while (!this.closes('}')) {
      const start = this.pos;
      const key = this.flowNode();
      if (Array.isArray(key) || key instanceof Map || this.nextToken() !== ':') this.decline();
      this.endKey(dict, key, start);
      const next = this.nextToken();
      dict.set(key, next === ',' || next === '}' ? null : this.flowNode());
      this.endItem('}');
    }
    return this.ascend(dict);
  }

  private closes(bracket: string): boolean {
    if (this.nextToken() !== bracket) return false;
    this.pos += 1;
    return true;
  }

  private endItem(bracket: string): void {
    const next = this.nextToken();
    if (next === ',') this.pos += 1;
    else if (next !== bracket) this.decline();
  }

  private nextToken(): string {
    for (let code = this.skipBlanks(); code === NEWLINE || code === HASH; code = this.skipBlanks()) {
      if (code === HASH) this.pos = this.lineEnd(this.pos);
      else if (this.isDocumentMarker(++this.pos)) this.decline();
    }
    return this.text[this.pos] ?? this.decline();
  }
}
