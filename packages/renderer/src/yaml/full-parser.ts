import { createRequire } from 'node:module';
import { once, type Source, type Span } from '@salt-ts/core/internal';
import type * as Yaml from 'yaml';
import { DATA_LIMITS, tooDeep } from './limits.js';
import { explainSyntaxError, isTolerated, syntaxError } from './syntax-errors.js';

/** The `yaml` package, loaded only when a text leaves the subset. */
export const yamlPackage: () => typeof Yaml = once(() => createRequire(import.meta.url)('yaml') as typeof Yaml);

type Tokens<Result> = Generator<string, Result>;

/** The private members of the package's lexer that we adjust. They are why its version is pinned. */
interface LexerInternals {
  indentNext: number;
  flowLevel: number;
  charAt(offset: number): string | undefined;
  lex(source: string): Tokens<void>;
  parseQuotedScalar(): Tokens<unknown>;
  parseFlowCollection(): Tokens<unknown>;
  pushIndicators(): Tokens<number>;
  pushUntil(stop: (char: string) => boolean): Tokens<number>;
}

const saltLexer = once(
  () =>
    class extends (yamlPackage().Lexer as unknown as new () => LexerInternals) {
      override parseQuotedScalar(): Tokens<unknown> {
        return this.atAnyIndent(super.parseQuotedScalar());
      }

      override parseFlowCollection(): Tokens<unknown> {
        return this.atAnyIndent(super.parseFlowCollection());
      }

      /** A colon ends the name of an anchor or alias, as in `*name: value`. */
      override pushUntil(stop: (char: string) => boolean): Tokens<number> {
        const isName = this.charAt(0) === '&' || this.charAt(0) === '*';
        return super.pushUntil(isName ? (char) => char === ':' || stop(char) : stop);
      }

      /** A lone dash is text in `[-]` and `{a: -}`. */
      override *pushIndicators(): Tokens<number> {
        const isText = this.flowLevel > 0 && this.charAt(0) === '-' && /[,\]}]/.test(this.charAt(1) ?? '');
        return isText ? 0 : yield* super.pushIndicators();
      }

      private *atAnyIndent(tokens: Tokens<unknown>): Tokens<unknown> {
        const { indentNext } = this;
        this.indentNext = 0;
        const next = yield* tokens;
        this.indentNext = indentNext;
        return next;
      }
    },
);

const FORBIDDEN = /[^\t\n\r -~\x85\xa0-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/u;

export function spanOf(source: Source, node: Yaml.ParsedNode): Span {
  return { source, start: node.range[0], end: node.range[1] };
}

/** The syntax tree of the one document in a source, with scalars still untyped. */
export function parseDocument(source: Source): Yaml.ParsedNode | null {
  const forbidden = source.text.search(FORBIDDEN);
  if (forbidden !== -1) {
    throw syntaxError(
      source,
      forbidden,
      'this control character is not allowed',
      'write it as an escape in double quotes, such as "\\e"',
    );
  }
  const composer = new (yamlPackage().Composer)({
    schema: 'failsafe',
    uniqueKeys: false,
    merge: false,
    keepSourceTokens: true,
    resolveKnownTags: false,
  });
  const [document, second] = composer.compose(syntaxTokens(source));
  const error = document?.errors.filter((one) => !isTolerated(one)).sort((a, b) => a.pos[0] - b.pos[0])[0];
  if (error) throw explainSyntaxError(source, error);
  if (second)
    throw syntaxError(
      source,
      second.range[0],
      'a second document starts here',
      'a file holds one document: remove this marker',
    );
  return document?.contents ?? null;
}

function* syntaxTokens(source: Source): Generator<Yaml.CST.Token> {
  const { CST, Parser } = yamlPackage();
  const parser = new Parser();
  let previous = '';
  // Each replacement keeps the length, so offsets still fit the source.
  const text = source.text.replace(/\r(?!\n)|\x85/g, '\n');
  for (const lexeme of new (saltLexer())().lex(text)) {
    const isQuoted = previous !== CST.SCALAR && /^["']/.test(lexeme);
    if (isQuoted && !lexeme.slice(1).endsWith(lexeme.charAt(0)))
      throw syntaxError(source, parser.offset, 'this quote is never closed');
    previous = lexeme;
    yield* parser.next(lexeme);
    if (parser.stack.length > DATA_LIMITS.depth + 2)
      throw tooDeep({ source, start: parser.offset - 1, end: parser.offset });
  }
  const open = parser.stack.findLast((token) => token.type === 'flow-collection' && token.end.length === 0);
  if (open) throw syntaxError(source, open.offset, 'this bracket is never closed');
  yield* parser.end();
}
