import { environFunctionSpecs, implementFunctions } from '@salt-ts/catalog/internal';
import { NOT_KEPT, readVariable, setVariables, wantedVariables } from './variables.js';

export default implementFunctions(environFunctionSpecs, {
  setval: (_context, args) => setVariables(wantedVariables(new Map([[args.key, args.val]]), args)).get(args.key),
  setenv(context, args) {
    if (args.update_minion && context.minion?.askMaster) context.log.warning(NOT_KEPT);
    return setVariables(wantedVariables(args.environ, args));
  },
  get: (_context, args) => readVariable(args.key) ?? args.default,
  has_value: (_context, { key, value }) =>
    value === undefined ? readVariable(key) !== undefined : readVariable(key) === value,
  item: (_context, args) => new Map(args.keys.map((key) => [key, readVariable(key) ?? args.default])),
  items: () => new Map(Object.entries(process.env).map(([key, value]) => [key, value ?? ''])),
});
