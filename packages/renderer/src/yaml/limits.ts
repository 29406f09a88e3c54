import { SaltError, type Span } from '@salt-ts/core/internal';

/** Bounds on one YAML or JSON document, far above what real trees use. */
export const DATA_LIMITS = {
  characters: 64 * 1024 * 1024,
  /** The full YAML parser needs much more memory than the subset reader. */
  fullParserCharacters: 4 * 1024 * 1024,
  depth: 200,
  /** Nodes that aliases add, counted as if each alias were written out. */
  aliasedNodes: 1_000_000,
  /** Characters that aliases add, counted likewise. */
  aliasedCharacters: 64 * 1024 * 1024,
} as const;

export function tooDeep(span?: Span): SaltError {
  return new SaltError('data-too-deep', `lists and dicts are nested more than ${DATA_LIMITS.depth} deep`, { span });
}

export function checkSize(source: Span['source']): void {
  if (source.text.length <= DATA_LIMITS.characters) return;
  throw new SaltError('data-too-large', `${source.file} is longer than ${DATA_LIMITS.characters} characters`, {
    help: 'split it into several files',
  });
}
