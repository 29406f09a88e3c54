import { type Dict, dictHas, SaltError, type Value } from '@salt-ts/core/internal';
import { Anchors } from './anchors.js';
import { DATA_LIMITS } from './limits.js';
import { HASH, NEWLINE, SubsetScanner } from './subset-scanner.js';

/** YAML looks no further than 1,024 characters for the colon after a key. */
const LONGEST_KEY = 1000;

/** Not before another anchor or an alias, which cannot have one. */
const ANCHOR = /&([\w-]+)(?=[ \n])(?!(?:[ \t\n]|#.*\n)*[&*])/y;
const ALIAS = /\*([\w-]+)(?=[ \n,\]}]|$)/y;

/** Adds anchors, and `[...]` and `{...}`, whose lines Salt lets stand at any indentation. */
export class FlowReader extends SubsetScanner {
  private readonly anchors = new Anchors();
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

  /** Declines where shared code finds a mistake, so that the full reader can say where it is. */
  protected checked<T>(work: () => T): T {
    try {
      return work();
    } catch (error) {
      if (error instanceof SaltError) this.decline();
      throw error;
    }
  }

  protected anchored(read: () => Value): Value {
    const name = this.name(ANCHOR);
    return this.checked(() => this.anchors.define(name, read));
  }

  private name(pattern: RegExp): string {
    pattern.lastIndex = this.pos;
    const name = pattern.exec(this.text)?.[1] ?? this.decline();
    this.pos = pattern.lastIndex;
    return name;
  }

  protected flowNode(): Value {
    const char = this.nextToken();
    if (char === '&') return this.anchored(() => this.flowNode());
    if (char === '*') return this.checked(() => this.anchors.use(this.name(ALIAS), this.depth));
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
