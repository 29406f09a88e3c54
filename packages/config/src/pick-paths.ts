import { deepCopy, type Dict, traverse, updateDict, type Value } from '@salt-ts/core/internal';

/** What `paths` name of some settings. One like `a:b` picks a part, which keeps its place in the tree. */
export function pickPaths(settings: Dict, paths: readonly string[]): Dict {
  const picked: Dict = new Map();
  for (const path of paths) {
    const value = traverse(settings, path);
    if (value === undefined) continue;
    const [first = '', ...inner] = path.split(':');
    const part = inner.reduceRight((held: Value, key) => new Map([[key, held]]), deepCopy(value));
    updateDict(picked, new Map([[first, part]]));
  }
  return picked;
}
