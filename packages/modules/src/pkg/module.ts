import type { FunctionDefinition } from '@salt-ts/catalog/internal';
import { SaltError } from '@salt-ts/core/internal';
import repoFunctions from '../pkgrepo/functions.js';
import packageFunctions from './functions.js';
import { chooseProvider, type ProviderName } from './select.js';

const functions = { ...packageFunctions, ...repoFunctions };
const fitsHost: FunctionDefinition['fitsHost'] = (context) =>
  chooseProvider(context).then(
    () => true,
    () => false,
  );
export default Object.fromEntries(Object.entries(functions).map(([member, one]) => [member, { ...one, fitsHost }]));

/** `pkg` under the name of one provider, such as `aptpkg`. On a host with another provider, it says so. */
export function underProviderName(provider: ProviderName): Record<string, FunctionDefinition> {
  const guard = (member: string, { spec, run }: FunctionDefinition): FunctionDefinition => ({
    spec: { ...spec, name: `${provider}.${member}` },
    async run(context, args) {
      const { name, reason } = await chooseProvider(context);
      if (name === provider) return run(context, args);
      throw new SaltError('wrong-provider', `${provider} is not available: this host uses ${name}, because ${reason}`, {
        help: `call pkg.${member}, which works on every host`,
      });
    },
  });
  return Object.fromEntries(
    Object.entries(functions).map(([member, definition]) => [member, guard(member, definition)]),
  );
}
