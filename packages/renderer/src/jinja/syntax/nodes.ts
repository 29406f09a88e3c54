import { SaltError, type Source, type Span, type Value } from '@salt-ts/core/internal';

/**
 * A range of a template. nunjucks copies these two fields from tokens to the nodes that it builds and never reads
 * them, so our lexer fills them with offsets: `lineno` is where the range starts, and `colno` where it ends.
 */
export interface Place {
  readonly lineno: number;
  readonly colno: number;
}

export function spanOf(source: Source, place: Place): Span {
  return { source, start: place.lineno, end: place.colno };
}

export function syntaxError(source: Source, place: Place, message: string, help?: string): SaltError {
  return new SaltError('template-syntax', message, { span: spanOf(source, place), help });
}

export type TokenType =
  | 'data'
  | 'block-start'
  | 'block-end'
  | 'variable-start'
  | 'variable-end'
  | 'symbol'
  | 'string'
  | 'number'
  | 'operator';

export interface Token extends Place {
  readonly type: TokenType;
  readonly value: string;
}

type Node<Name extends string, Fields = unknown> = Place & { readonly typename: Name } & Readonly<Fields>;

export type ArithmeticOperator = '+' | '-' | '*' | '/' | '//' | '%' | '**';
export type CompareOperator = '==' | '!=' | '<' | '<=' | '>' | '>=' | 'in' | 'not in';
export type DataFormat = 'yaml' | 'json' | 'text';

export interface Arguments {
  readonly positional: Expression[];
  readonly keywords: [string, Expression][];
  spread?: Expression;
  spreadKeywords?: Expression;
}

/** A filter or test with its arguments. Its place is that of its name. */
export interface Application extends Place {
  readonly name: string;
  readonly args: Arguments;
}

export type Name = Node<'Name', { name: string }>;
export type Call = Node<'Call', { callee: Expression; args: Arguments }>;

export type Expression =
  | Name
  | Call
  | Node<'Constant', { value: Value }>
  | Node<'List' | 'Tuple', { items: Expression[] }>
  | Node<'Dict', { pairs: [Expression, Expression][] }>
  | Node<'Attribute', { target: Expression; name: string }>
  | Node<'Item', { target: Expression; key: Expression }>
  | Node<'Slice', { target: Expression; bounds: Expression[] }>
  | Node<'Filter' | 'Test', { target: Expression; applied: Application }>
  | Node<'Not' | 'Neg' | 'Pos', { target: Expression }>
  | Node<'And' | 'Or' | 'Pow', { left: Expression; right: Expression }>
  | Node<'Arithmetic', { operator: ArithmeticOperator; left: Expression; right: Expression }>
  | Node<'Concat', { parts: Expression[] }>
  | Node<'Compare', { first: Expression; links: [CompareOperator, Expression][] }>
  | Node<'Conditional', { test: Expression; chosen: Expression; otherwise: Expression | undefined }>;

export type Target = Name | Node<'Unpack', { targets: Target[] }> | Node<'Member', { owner: Name; name: string }>;

export type Body = Node<'NodeList', { children: Statement[] }>;
export type Parameter = readonly [name: string, fallback: Expression | undefined];
export type MacroDefinition = Node<'Macro', { name: string; params: Parameter[]; body: Body }>;
export type Block = Node<'Block', { name: string; scoped: boolean; required: boolean; body: Body }>;
export type For = Node<
  'For',
  { target: Target; items: Expression; test: Expression | undefined; recursive: boolean; body: Body; empty?: Body }
>;

/** The template that a tag names, and whether it sees the variables around the tag. */
export interface Reference {
  readonly template: Expression;
  readonly withContext: boolean;
}

export type Statement =
  | Body
  | MacroDefinition
  | Block
  | For
  | Node<'Output', { children: [Expression | Node<'TemplateData', { value: string }>] }>
  | Node<'If', { cond: Expression; body: Body; else_: Statement | null }>
  | Node<'Break' | 'Continue'>
  | Node<'Do', { value: Expression }>
  | Node<'Set', { target: Target; value: Expression }>
  | Node<'Capture', { target: Target | undefined; filters: Application[]; body: Body }>
  | Node<'With', { bindings: [Target, Expression][]; body: Body }>
  | Node<'Autoescape', { enabled: Expression; body: Body }>
  | Node<'CallBlock', { call: Call; caller: MacroDefinition }>
  | Node<'Extends', { template: Expression }>
  | Node<'Include', Reference & { ignoreMissing: boolean }>
  | Node<'Import', Reference & { alias: string; format: DataFormat | undefined }>
  | Node<'FromImport', Reference & { names: [Name, string][] }>
  | Node<'Load', { target: Target; format: DataFormat; body: Body }>;

export type StatementOf<Kind extends Statement['typename']> = Statement & { typename: Kind };
export type ExpressionOf<Kind extends Expression['typename']> = Expression & { typename: Kind };
