import type { Value } from '@salt-ts/core/internal';
import { numberLiteral } from './literals.js';
import type { Application, Arguments, ArithmeticOperator, CompareOperator, Expression, Token } from './nodes.js';
import { TokenParser } from './token-parser.js';

export const CONSTANTS: ReadonlyMap<string, Value> = new Map(
  Object.entries({ true: true, True: true, false: false, False: false, none: null, None: null }),
);
const COMPARISONS: readonly CompareOperator[] = ['==', '!=', '<', '<=', '>', '>=', 'in'];
const SUMS: readonly ArithmeticOperator[] = ['+', '-'];
const PRODUCTS: readonly ArithmeticOperator[] = ['*', '/', '//', '%'];

/** Jinja's expressions. `or`, `and`, `not` and `**` are inherited; the other levels bind differently in nunjucks. */
export class ExpressionParser extends TokenParser {
  /** An expression, or several as a tuple without brackets. */
  protected override parseExpression(): Expression {
    return this.parseTuple(() => this.parseConditional());
  }

  protected parseTuple(element: () => Expression): Expression {
    const first = element();
    if (!this.sees(',')) return first;
    const items = [first];
    while (this.accept(',') && !this.atTagEnd() && !this.sees(')')) items.push(element());
    return { typename: 'Tuple', lineno: first.lineno, colno: first.colno, items };
  }

  protected parseConditional(): Expression {
    let chosen = this.parseOr();
    while (this.sees('if')) {
      const { lineno, colno } = this.nextToken();
      const test = this.parseOr();
      const otherwise = this.accept('else') ? this.parseConditional() : undefined;
      chosen = { typename: 'Conditional', lineno, colno, test, chosen, otherwise };
    }
    return chosen;
  }

  protected override parseIn(): Expression {
    const first = this.#sum();
    const { lineno, colno } = this.peekToken();
    const links: [CompareOperator, Expression][] = [];
    for (;;) {
      const operator = this.acceptPair('not', 'in') ? 'not in' : this.#acceptOneOf(COMPARISONS);
      if (!operator) return links.length > 0 ? { typename: 'Compare', lineno, colno, first, links } : first;
      links.push([operator, this.#sum()]);
    }
  }

  #acceptOneOf<T extends string>(texts: readonly T[]): T | undefined {
    const { type, value } = this.peekToken();
    if (type === 'string' || !texts.includes(value as T)) return undefined;
    this.nextToken();
    return value as T;
  }

  #arithmetic(operators: readonly ArithmeticOperator[], operand: () => Expression): Expression {
    for (let left = operand(); ;) {
      const { lineno, colno } = this.peekToken();
      const operator = this.#acceptOneOf(operators);
      if (!operator) return left;
      left = { typename: 'Arithmetic', lineno, colno, operator, left, right: operand() };
    }
  }

  #sum(): Expression {
    return this.#arithmetic(SUMS, () => this.#concat());
  }

  #concat(): Expression {
    const first = this.#product();
    if (!this.sees('~')) return first;
    const parts = [first];
    while (this.accept('~')) parts.push(this.#product());
    return { typename: 'Concat', lineno: first.lineno, colno: first.colno, parts };
  }

  #product(): Expression {
    return this.#arithmetic(PRODUCTS, () => this.parsePow());
  }

  protected override parseUnary(): Expression {
    for (let target = this.#signed(); ;) {
      if (this.accept('|')) {
        const applied = this.parseApplication();
        target = { typename: 'Filter', lineno: applied.lineno, colno: applied.colno, target, applied };
      } else if (this.accept('is')) target = this.#test(target);
      else if (this.sees('(')) target = this.#call(target);
      else return target;
    }
  }

  #signed(): Expression {
    const { lineno, colno } = this.peekToken();
    const sign = this.#acceptOneOf(SUMS);
    if (!sign) return this.#postfix(this.#primary());
    return { typename: sign === '-' ? 'Neg' : 'Pos', lineno, colno, target: this.#signed() };
  }

  protected parseApplication(): Application {
    const { lineno, colno, value } = this.requireName();
    let name = value;
    while (this.accept('.')) name += `.${this.requireName().value}`;
    return { lineno, colno, name, args: this.sees('(') ? this.#arguments() : { positional: [], keywords: [] } };
  }

  #test(target: Expression): Expression {
    const negated = this.accept('not');
    const bracketed = this.seesSecond('(');
    const applied = this.parseApplication();
    if (!bracketed && startsArgument(this.peekToken())) applied.args.positional.push(this.#postfix(this.#primary()));
    const { lineno, colno } = applied;
    const test: Expression = { typename: 'Test', lineno, colno, target, applied };
    return negated ? { typename: 'Not', lineno, colno, target: test } : test;
  }

  #postfix(start: Expression): Expression {
    for (let target = start; ;) {
      if (this.accept('.')) target = this.#member(target);
      else if (this.sees('[')) target = this.#subscript(target);
      else if (this.sees('(')) target = this.#call(target);
      else return target;
    }
  }

  #member(target: Expression): Expression {
    const { type, lineno, colno } = this.peekToken();
    if (type === 'number') return { typename: 'Item', lineno, colno, target, key: this.#primary() };
    return { typename: 'Attribute', lineno, colno, target, name: this.requireName().value };
  }

  #subscript(target: Expression): Expression {
    const { lineno, colno } = this.require('[');
    const none: Expression = { typename: 'Constant', lineno, colno, value: null };
    const bound = (): Expression => (this.sees(':') || this.sees(']') ? none : this.parseConditional());
    const first = bound();
    if (this.accept(':')) {
      const bounds = [first, bound(), this.accept(':') ? bound() : none];
      this.require(']');
      return { typename: 'Slice', lineno, colno, target, bounds };
    }
    const items = first === none ? [] : [first];
    while (this.accept(',')) items.push(this.parseConditional());
    this.require(']');
    const key: Expression = items.length === 1 ? first : { typename: 'Tuple', lineno, colno, items };
    return { typename: 'Item', lineno: key.lineno, colno: key.colno, target, key };
  }

  #call(callee: Expression): Expression {
    return { typename: 'Call', lineno: callee.lineno, colno: callee.colno, callee, args: this.#arguments() };
  }

  #arguments(): Arguments {
    const args: Arguments = { positional: [], keywords: [] };
    this.require('(');
    this.separated(')', () => {
      const token = this.peekToken();
      if (args.spreadKeywords) this.refuse(token, 'no argument can follow the one with "**"');
      if (this.accept('**')) args.spreadKeywords = this.parseConditional();
      else if (!args.spread && this.accept('*')) args.spread = this.parseConditional();
      else if (token.type === 'symbol' && this.acceptPair(token.value, '=')) {
        if (args.keywords.some(([name]) => name === token.value)) this.refuse(token, `"${token.value}" is given twice`);
        args.keywords.push([token.value, this.parseConditional()]);
      } else if (args.spread || args.keywords.length > 0) {
        this.refuse(token, 'a positional argument cannot follow a keyword or "*" argument');
      } else args.positional.push(this.parseConditional());
    });
    return args;
  }

  #primary(): Expression {
    const { type, value, lineno, colno } = this.peekToken();
    if (type === 'string') return this.#strings();
    if (this.skip('number')) return { typename: 'Constant', lineno, colno, value: numberLiteral(value) };
    if (this.skip('symbol')) {
      const constant = CONSTANTS.get(value);
      if (constant === undefined) return { typename: 'Name', lineno, colno, name: value };
      return { typename: 'Constant', lineno, colno, value: constant };
    }
    if (this.accept('[')) {
      return { typename: 'List', lineno, colno, items: this.separated(']', () => this.parseConditional()) };
    }
    if (this.accept('{')) return { typename: 'Dict', lineno, colno, pairs: this.separated('}', () => this.#pair()) };
    if (!this.accept('(')) this.expected('an expression');
    const inner: Expression = this.sees(')') ? { typename: 'Tuple', lineno, colno, items: [] } : this.parseExpression();
    this.require(')');
    return inner;
  }

  /** Strings side by side are one string. */
  #strings(): Expression {
    const first = this.nextToken();
    let { value, colno } = first;
    while (this.peekToken().type === 'string') {
      const next = this.nextToken();
      value += next.value;
      colno = next.colno;
    }
    return { typename: 'Constant', lineno: first.lineno, colno, value };
  }

  #pair(): [Expression, Expression] {
    const key = this.parseConditional();
    if (key.typename === 'Name' && this.sees('}')) {
      this.refuse(key, 'this dict key has no value', 'inside a tag, a variable needs no braces around it');
    }
    this.require(':');
    return [key, this.parseConditional()];
  }
}

/** Whether a token after a test's name is its argument, as in `is divisibleby 3`. */
function startsArgument({ type, value }: Token): boolean {
  if (type === 'symbol') return !['else', 'or', 'and'].includes(value);
  return type === 'string' || type === 'number' || value === '[' || value === '{';
}
