// oxlint-disable-next-line typescript/triple-slash-reference -- packages that compile our sources need these types too
/// <reference path="./nunjucks.d.ts" />
import type { Source } from '@salt-ts/core/internal';
import nunjucks from 'nunjucks/src/parser.js';
import { type Place, syntaxError, type Token } from './nodes.js';

class TokenStream {
  /** nunjucks looks for whitespace control next to these. Our lexer has applied it already. */
  readonly tags = { VARIABLE_START: '' };
  #next = 0;

  constructor(readonly tokens: readonly Token[]) {}

  nextToken(): Token | null {
    return this.tokens[this.#next++] ?? null;
  }

  upcoming(): Token | undefined {
    return this.tokens[this.#next];
  }
}

/** nunjucks's parser on our tokens, with errors that have a span. */
export class TokenParser extends nunjucks.Parser {
  readonly #stream: TokenStream;

  constructor(
    protected readonly source: Source,
    tokens: readonly Token[],
  ) {
    const stream = new TokenStream(tokens);
    super(stream);
    this.#stream = stream;
  }

  protected refuse(place: Place, message: string, help?: string): never {
    throw syntaxError(this.source, place, message, help);
  }

  protected expected(what: string): never {
    const token = this.peekToken();
    const found = token.type.endsWith('-end')
      ? 'the end of the tag'
      : token.type === 'string'
        ? 'a string'
        : `"${token.value}"`;
    const help = token.value === '{' ? 'inside a tag, a variable needs no braces around it' : undefined;
    this.refuse(token, `expected ${what}, but found ${found}`, help);
  }

  protected override fail(message: string): never {
    this.refuse(this.peekToken(), message);
  }

  /** Whether the next token is this word or punctuation. */
  protected sees(text: string): boolean {
    const token = this.peekToken();
    return token.value === text && token.type !== 'string';
  }

  /** Whether the token after the next one is this word or punctuation. */
  protected seesSecond(text: string): boolean {
    this.peekToken();
    const token = this.#stream.upcoming();
    return token?.value === text && token.type !== 'string';
  }

  protected accept(text: string): boolean {
    if (!this.sees(text)) return false;
    this.nextToken();
    return true;
  }

  protected acceptPair(first: string, second: string): boolean {
    return this.sees(first) && this.seesSecond(second) && this.accept(first) && this.accept(second);
  }

  protected require(text: string): Token {
    return this.sees(text) ? this.nextToken() : this.expected(`"${text}"`);
  }

  protected requireName(): Token {
    return this.peekToken().type === 'symbol' ? this.nextToken() : this.expected('a name');
  }

  protected atTagEnd(): boolean {
    const { type } = this.peekToken();
    return type === 'block-end' || type === 'variable-end';
  }

  /** Reads items between commas, up to and including `closer`. A comma may follow the last one. */
  protected separated<T>(closer: string, item: () => T): T[] {
    const items: T[] = [];
    while (!this.sees(closer)) {
      items.push(item());
      if (!this.accept(',') && !this.sees(closer)) this.expected(`"," or "${closer}"`);
    }
    this.nextToken();
    return items;
  }
}
