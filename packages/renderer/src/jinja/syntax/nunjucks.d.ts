/** The part of nunjucks's parser that we inherit, in terms of our own tokens and nodes. */
declare module 'nunjucks/src/parser.js' {
  type Token = import('./nodes.js').Token;
  type Expression = import('./nodes.js').Expression;
  type Statement = import('./nodes.js').Statement;
  type Body = import('./nodes.js').Body;

  class Parser {
    constructor(tokens: { nextToken(): Token | null });
    protected breakOnBlocks: string[] | null;
    protected nextToken(): Token;
    /** Null only at the end of the template, which the lexer never lets happen inside a tag. */
    protected peekToken(): Token;
    protected skip(type: Token['type']): boolean;
    protected skipValue(type: Token['type'], value: string): boolean;
    protected skipSymbol(value: string): boolean;
    protected fail(message: string, lineno?: number, colno?: number): never;
    protected advanceAfterBlockEnd(name?: string): Token;
    protected advanceAfterVariableEnd(): void;
    protected parseExpression(): Expression;
    protected parseOr(): Expression;
    protected parseIn(): Expression;
    protected parsePow(): Expression;
    protected parseUnary(): Expression;
    protected parseStatement(): Statement | null;
    protected parseIf(): Statement;
    protected parseExtends(): Statement;
    protected parseUntilBlocks(...names: string[]): Body;
    parse(): Body;
  }
  const nunjucks: { Parser: typeof Parser };
  export default nunjucks;
}
