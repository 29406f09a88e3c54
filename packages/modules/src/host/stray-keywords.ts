import { type Context, type Spec, unknownArgument } from '@salt-ts/catalog/internal';
import { type Dict, SaltError, str } from '@salt-ts/core/internal';

/**
 * For functions that in Salt swallow any keyword, so that callers have come to pass some.
 * A likely misspelling is refused: `tset=True` must not start a real run.
 */
export function checkStrayKeywords({ log }: Context, spec: Spec, keywords: Dict): void {
  for (const key of keywords.keys()) {
    if (str(key).startsWith('__')) continue;
    const { code, message, help } = unknownArgument(spec, str(key));
    if (help !== undefined) throw new SaltError(code, message, { help });
    log.warning(`${message}, so it is ignored`);
  }
}
