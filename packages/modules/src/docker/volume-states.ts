import { dockerVolumeStateSpecs, implementStates, pending, refused, settled } from '@salt-ts/catalog/internal';
import { onEngine } from './engine-phases.js';
import { createVolume, findVolume, removeVolume } from './volumes.js';

export default implementStates(dockerVolumeStateSpecs, {
  present: onEngine({
    inspect: (engine, { name }) => findVolume(engine, name),
    plan({ name, driver, force }, found) {
      if (!found) return pending(false, `The volume ${name} would be created`);
      if (driver === undefined || driver === found.Driver) return settled(`The volume ${name} exists`);
      return force
        ? pending(true, `The volume ${name} would be replaced, losing its data`)
        : refused(`The volume ${name} has the driver ${found.Driver}. "force" replaces it, losing its data`);
    },
    async apply(engine, args, replaces: boolean) {
      const removal = replaces ? { removed: await removeVolume(engine, args.name) } : {};
      const changes = { ...removal, created: await createVolume(engine, args) };
      return { result: true, comment: `The volume ${args.name} was created`, changes };
    },
  }),
  absent: onEngine({
    inspect: (engine, { name }) => findVolume(engine, name),
    plan: ({ name }, found) =>
      found ? pending(name, `The volume ${name} would be removed`) : settled(`There is no volume ${name}`),
    async apply(engine, _args, name: string) {
      const changes = { removed: await removeVolume(engine, name) };
      return { result: true, comment: `The volume ${name} was removed`, changes };
    },
  }),
});
