import { didYouMean, positionOf, type Source } from '@salt-ts/core/internal';
import { LIMITS } from '../limits.js';
import { CONSTANTS, ExpressionParser } from './expression-parser.js';
import { tokenize } from './lexer.js';
import type { Application, Body, DataFormat, Expression, Name, Parameter, Statement, Target, Token } from './nodes.js';
import { spanOf } from './nodes.js';
import type { Settings } from './settings.js';

const TAGS = `if for set do macro call filter with block extends include import from break continue print autoescape
  raw profile load_yaml load_json load_text import_yaml import_json import_text`.split(/\s+/);

export function parseTemplate(source: Source, settings: Settings): Body {
  return new TemplateParser(source, tokenize(source, settings)).parse();
}

/** Jinja's and Salt's tags. The walk over text and tags, `if` and `extends` are inherited. */
class TemplateParser extends ExpressionParser {
  /** The names of the tags being read, outermost first. */
  readonly #open: Token[] = [];

  protected override parseStatement(): Statement | null {
    const tag = this.peekToken();
    if (tag.type !== 'symbol') this.expected('the name of a tag');
    if (this.breakOnBlocks?.includes(tag.value)) return null;
    if (!TAGS.includes(tag.value)) this.#refuseTag(tag);
    if (this.#open.push(tag) > LIMITS.nesting) this.refuse(tag, 'tags nest too deeply');
    const statement =
      tag.value === 'if' ? this.parseIf() : tag.value === 'extends' ? this.parseExtends() : this.#tag(this.nextToken());
    this.#open.pop();
    return statement;
  }

  #refuseTag(tag: Token): never {
    const open = this.#open.at(-1);
    const ends = this.breakOnBlocks ?? [];
    if (!/^(?:end.|else$|elif$)/.test(tag.value)) {
      this.refuse(tag, `there is no tag "${tag.value}"`, didYouMean(tag.value, [...TAGS, ...ends]));
    }
    if (!open) this.refuse(tag, `this "${tag.value}" belongs to no open tag`);
    const { line } = positionOf(spanOf(this.source, open));
    this.refuse(tag, `found "${tag.value}" while the "${open.value}" on line ${line} still needs "${ends.at(-1)}"`);
  }

  protected override parseUntilBlocks(...names: string[]): Body {
    // `elseif` is nunjucks's alone.
    const body = super.parseUntilBlocks(...names.filter((name) => name !== 'elseif'));
    const open = this.#open.at(-1);
    if (open && !this.peekToken()) {
      this.refuse(open, `this "${open.value}" is never closed`, `end it with "${names.at(-1)}"`);
    }
    return body;
  }

  /** Without a name, the tag's own name has yet to be read. */
  protected override advanceAfterBlockEnd(name?: string): Token {
    const tag = name ?? this.nextToken().value;
    // A tag that opens a body may end in a colon, as in Python.
    if (['if', 'elif', 'else', 'body'].includes(tag)) this.accept(':');
    return this.atTagEnd() ? this.nextToken() : this.expected('the end of the tag');
  }

  protected override advanceAfterVariableEnd(): void {
    if (!this.skip('variable-end')) this.expected('the end of the tag');
  }

  #ended<T>(result: T): T {
    this.advanceAfterBlockEnd('statement');
    return result;
  }

  #bodyUntil(...ends: string[]): Body {
    this.advanceAfterBlockEnd('body');
    return this.parseUntilBlocks(...ends);
  }

  #body(end: string): Body {
    const body = this.#bodyUntil(end);
    this.advanceAfterBlockEnd();
    return body;
  }

  #tag(tag: Token): Statement {
    const { lineno, colno, value: name } = tag;
    switch (name) {
      case 'for':
        return this.#for(tag);
      case 'set':
        return this.#set(tag);
      case 'do':
        return this.#ended({ typename: 'Do', lineno, colno, value: this.parseExpression() });
      case 'break':
      case 'continue':
        return this.#ended({ typename: name === 'break' ? 'Break' : 'Continue', lineno, colno });
      case 'macro':
        return {
          typename: 'Macro',
          lineno,
          colno,
          name: this.#name().name,
          params: this.#parameters(),
          body: this.#body('endmacro'),
        };
      case 'call':
        return this.#callBlock(tag);
      case 'filter': {
        const filters = [this.parseApplication(), ...this.#filters()];
        return { typename: 'Capture', lineno, colno, target: undefined, filters, body: this.#body('endfilter') };
      }
      case 'with':
        return { typename: 'With', lineno, colno, bindings: this.#bindings(), body: this.#body('endwith') };
      case 'autoescape':
        return { typename: 'Autoescape', lineno, colno, enabled: this.parseOr(), body: this.#body('endautoescape') };
      case 'profile':
        this.require('as');
        this.parseExpression();
        return this.#body('endprofile');
      case 'print':
        return this.#ended({ typename: 'NodeList', lineno, colno, children: this.#printed() });
      case 'block':
        return this.#block(tag);
      case 'include': {
        const template = this.parseConditional();
        const ignoreMissing = this.acceptPair('ignore', 'missing');
        const withContext = this.#context() ?? true;
        return this.#ended({ typename: 'Include', lineno, colno, template, ignoreMissing, withContext });
      }
      case 'from':
        return this.#fromImport(tag);
      case 'raw':
        return this.expected('nothing after "raw"');
      default:
        return this.#importOrLoad(tag);
    }
  }

  #name(): Name {
    const token = this.requireName();
    if (CONSTANTS.has(token.value)) this.refuse(token, `"${token.value}" is a constant, and cannot be assigned`);
    return { typename: 'Name', lineno: token.lineno, colno: token.colno, name: token.value };
  }

  #target(allowMembers = false): Target {
    const first = this.#singleTarget(allowMembers);
    if (!this.sees(',')) return first;
    const targets = [first];
    while (this.accept(',') && !this.sees(')') && !this.sees('in')) targets.push(this.#singleTarget(allowMembers));
    return { typename: 'Unpack', lineno: first.lineno, colno: first.colno, targets };
  }

  #singleTarget(allowMembers: boolean): Target {
    if (this.accept('(')) {
      const inner = this.#target();
      this.require(')');
      return inner;
    }
    const owner = this.#name();
    if (this.sees('[')) this.refuse(this.peekToken(), 'an item cannot be assigned', 'use "do" with update()');
    if (!allowMembers || !this.accept('.')) return owner;
    return { typename: 'Member', lineno: owner.lineno, colno: owner.colno, owner, name: this.requireName().value };
  }

  #for({ lineno, colno }: Token): Statement {
    const target = this.#target();
    this.require('in');
    const items = this.parseTuple(() => this.parseOr());
    const test = this.accept('if') ? this.parseConditional() : undefined;
    const recursive = this.accept('recursive');
    const body = this.#bodyUntil('else', 'endfor');
    const loop = { typename: 'For', lineno, colno, target, items, test, recursive, body } as const;
    return this.nextToken().value === 'else' ? { ...loop, empty: this.#body('endfor') } : this.#ended(loop);
  }

  #set({ lineno, colno }: Token): Statement {
    const target = this.#target(true);
    if (this.accept('=')) return this.#ended({ typename: 'Set', lineno, colno, target, value: this.parseExpression() });
    return { typename: 'Capture', lineno, colno, target, filters: this.#filters(), body: this.#body('endset') };
  }

  #filters(): Application[] {
    const filters: Application[] = [];
    while (this.accept('|')) filters.push(this.parseApplication());
    return filters;
  }

  #parameters(): Parameter[] {
    let optional = false;
    this.require('(');
    return this.separated(')', () => {
      const param = this.#name();
      const fallback = this.accept('=') ? this.parseConditional() : undefined;
      if (optional && !fallback) this.refuse(param, `"${param.name}" needs a default, as an earlier parameter has one`);
      optional = fallback !== undefined;
      return [param.name, fallback];
    });
  }

  #callBlock({ lineno, colno }: Token): Statement {
    const params = this.sees('(') ? this.#parameters() : [];
    const call = this.parseConditional();
    if (call.typename !== 'Call') this.refuse(call, '"call" needs a call to a macro');
    const caller = { typename: 'Macro', lineno, colno, name: 'caller', params, body: this.#body('endcall') } as const;
    return { typename: 'CallBlock', lineno, colno, call, caller };
  }

  #untilTagEnd<T>(item: () => T): T[] {
    const items: T[] = [];
    while (!this.atTagEnd()) {
      if (items.length > 0) this.require(',');
      items.push(item());
    }
    return items;
  }

  #bindings(): [Target, Expression][] {
    return this.#untilTagEnd(() => {
      const target = this.#target();
      this.require('=');
      return [target, this.parseConditional()];
    });
  }

  #printed(): Statement[] {
    return this.#untilTagEnd(() => {
      const value = this.parseConditional();
      return { typename: 'Output', lineno: value.lineno, colno: value.colno, children: [value] };
    });
  }

  #block({ lineno, colno }: Token): Statement {
    const name = this.requireName().value;
    const [scoped, required] = [this.accept('scoped'), this.accept('required')];
    const body = this.#bodyUntil('endblock');
    this.nextToken();
    this.accept(name);
    return this.#ended({ typename: 'Block', lineno, colno, name, scoped, required, body });
  }

  #context(): boolean | undefined {
    if (this.acceptPair('with', 'context')) return true;
    return this.acceptPair('without', 'context') ? false : undefined;
  }

  #fromImport({ lineno, colno }: Token): Statement {
    const template = this.parseConditional();
    this.require('import');
    const names: [Name, string][] = [];
    let withContext = this.#context();
    while (withContext === undefined) {
      const name = this.#name();
      if (name.name.startsWith('_')) this.refuse(name, 'a name that starts with "_" is private to its template');
      names.push([name, this.accept('as') ? this.#name().name : name.name]);
      withContext = this.accept(',') ? this.#context() : (this.#context() ?? false);
    }
    return this.#ended({ typename: 'FromImport', lineno, colno, template, names, withContext });
  }

  #importOrLoad({ lineno, colno, value }: Token): Statement {
    const [verb, format] = value.split('_') as [string, DataFormat | undefined];
    if (verb === 'load' && format) {
      this.require('as');
      return { typename: 'Load', lineno, colno, format, target: this.#target(), body: this.#body('endload') };
    }
    const template = this.parseConditional();
    this.require('as');
    const alias = this.#name().name;
    const withContext = this.#context() ?? false;
    return this.#ended({ typename: 'Import', lineno, colno, template, alias, format, withContext });
  }
}
