import { gemStateSpecs, implementStates, pending, type Phases, phases, settled } from '@salt-ts/catalog/internal';
import { redactUrl } from '../host/http-client.js';
import { changeSources, hasGem, installGems, listSources, type Place, uninstallGems } from './gem.js';

function keeping<A extends Place & { readonly name: string }>(
  change: 'Installed' | 'Removed',
  isThere: (args: A) => Promise<boolean>,
  act: (args: A) => Promise<string>,
): Phases<A> {
  const [done, wanted] = [change.toLowerCase(), change === 'Installed'];
  return phases({
    inspect: (_context, args: A) => isThere(args),
    plan(args, found) {
      const name = redactUrl(args.name);
      return found === wanted ? settled(`${name} is already ${done}`) : pending(name, `${name} would be ${done}`);
    },
    async apply(_context, args, name: string) {
      const output = await act(args);
      // gem will not remove a gem that is part of Ruby, and still exits with 0.
      if (!wanted && (await isThere(args))) return { result: false, comment: `${name} is still there: ${output}` };
      return { result: true, comment: `${name} was ${done}`, changes: new Map([[name, change]]) };
    },
  });
}

async function hasSource(args: Place & { readonly name: string }): Promise<boolean> {
  return (await listSources(args)).includes(args.name);
}

export default implementStates(gemStateSpecs, {
  installed: keeping(
    'Installed',
    (args) => hasGem(args, args.name, args.version),
    (args) => installGems(args, [args.name]),
  ),
  removed: keeping(
    'Removed',
    (args) => hasGem(args, args.name),
    (args) => uninstallGems(args, [args.name]),
  ),
  sources_add: keeping('Installed', hasSource, (args) => changeSources(args, 'add', args.name)),
  sources_remove: keeping('Removed', hasSource, (args) => changeSources(args, 'remove', args.name)),
});
