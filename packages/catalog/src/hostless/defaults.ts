import { deepCopy, type Dict, SaltError, truthy, updateDict, type Value } from '@salt-ts/core/internal';
import type { Context } from '../context.js';
import { implementFunctions } from '../functions.js';
import specs from '../specs/data/defaults.js';
import { expectDict, valueAt } from './lookup.js';
import { loadSerializer } from './serializers/index.js';

export default implementFunctions(specs, {
  async get(context, { key, default: fallback }) {
    const [formula = '', ...path] = key.split(':');
    const defaults = await readDefaults(context, formula);
    return path.join('') === '' ? defaults : valueAt(defaults, path.join(':'), fallback);
  },
  merge: (_, args) =>
    updateDict(destination(args), asDict(args.src, '"src"', args.convert_none), { mergeLists: args.merge_lists }),
  update(_, args) {
    const nodes = destination(args);
    const defaults = asDict(args.defaults, '"defaults"', args.convert_none);
    for (const [name, node] of nodes) {
      const own = asDict(node, 'each value of "dest"', args.convert_none);
      nodes.set(name, updateDict(deepCopy(defaults), own, { mergeLists: args.merge_lists }));
    }
    return nodes;
  },
  deepcopy: (_, { source }) => deepCopy(source),
});

function asDict(value: Value, what: string, convertsNone: boolean): Dict {
  return value === null && convertsNone ? new Map() : expectDict(value, what);
}

function destination({
  dest,
  in_place,
  convert_none,
}: {
  dest: Value;
  in_place: boolean;
  convert_none: boolean;
}): Dict {
  if (!in_place) return deepCopy(asDict(dest, '"dest"', convert_none));
  if (dest === null)
    throw new SaltError('invalid-argument', 'None cannot be changed in place', { help: 'pass in_place=False' });
  return expectDict(dest, '"dest"');
}

async function readDefaults({ files }: Context, formula: string): Promise<Value> {
  for (const format of ['yaml', 'json'] as const) {
    const source = await files.readSource(`${formula}/defaults.${format}`, 'base');
    if (!source) continue;
    const data = (await loadSerializer(format)).deserialize(source, new Map());
    return truthy(data) ? data : new Map();
  }
  return null;
}
