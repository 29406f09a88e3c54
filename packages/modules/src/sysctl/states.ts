import { implementStates, pending, phases, settled, sysctlStateSpecs } from '@salt-ts/catalog/internal';
import { inspectSetting, persistSetting } from './parameters.js';

export default implementStates(sysctlStateSpecs, {
  present: phases({
    inspect: (_context, setting) => inspectSetting(setting),
    plan: ({ name, value }, { lines, differs }) =>
      lines || differs
        ? pending(lines, `${name} would be set to ${value}${differs ? '' : ' at boot, as it is now'}`)
        : settled(`${name} is already ${value}`),
    async apply(context, setting, lines: string[] | undefined) {
      await persistSetting(setting, lines);
      const { name, value } = setting;
      // A number is reported as the number that was written.
      return {
        result: true,
        comment: `${name} was set to ${value}`,
        changes: new Map([[name, context.low.get('value') ?? value]]),
      };
    },
  }),
});
