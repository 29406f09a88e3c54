import { implementStates, kmodStateSpecs, type Outcome, pending, phases, settled } from '@salt-ts/catalog/internal';
import { type Dict, messageOf } from '@salt-ts/core/internal';
import { bootModules, builtInModules, loadedModules, loadModule, moduleName, removeModule } from './kernel-modules.js';

/** One module that fails does not hold up the others. */
async function changeEach(
  names: readonly string[],
  word: string,
  change: (name: string) => Promise<unknown>,
): Promise<Outcome> {
  const changes: Dict = new Map();
  const problems: string[] = [];
  for (const name of names) {
    await change(name).then(
      () => changes.set(name, word),
      (error: unknown) => problems.push(messageOf(error)),
    );
  }
  return {
    result: problems.length === 0,
    comment: problems.join('\n') || `These modules were ${word}: ${names.join(', ')}`,
    changes,
  };
}

export default implementStates(kmodStateSpecs, {
  present: phases({
    inspect: () => ({ active: [...loadedModules(), ...builtInModules()], atBoot: bootModules() }),
    plan({ name, mods = [name], persist }, { active, atBoot }) {
      const missing = mods.filter(
        (mod) => !active.includes(moduleName(mod)) || (persist && !atBoot.includes(moduleName(mod))),
      );
      return missing.length === 0
        ? settled('The modules are already loaded')
        : pending(missing, `These modules would be loaded: ${missing.join(', ')}`);
    },
    apply: (_context, { persist }, names: string[]) => changeEach(names, 'loaded', (name) => loadModule(name, persist)),
  }),
  absent: phases({
    inspect: (_context, { persist }) => [...loadedModules(), ...(persist ? bootModules() : [])],
    plan({ name, mods = [name] }, present) {
      const unwanted = mods.filter((mod) => present.includes(moduleName(mod)));
      return unwanted.length === 0
        ? settled('None of the modules is loaded')
        : pending(unwanted, `These modules would be removed: ${unwanted.join(', ')}`);
    },
    apply: (_context, { persist, comment }, names: string[]) =>
      changeEach(names, 'removed', (name) => removeModule(name, persist, comment)),
  }),
});
