import { alternativesStateSpecs, implementStates, pending, phases, refused, settled } from '@salt-ts/catalog/internal';
import { currentChoice, readLinkGroup, register, updateAlternatives } from './link-group.js';

export default implementStates(alternativesStateSpecs, {
  install: phases({
    inspect: (_context, { name }) => readLinkGroup(name),
    plan: ({ name, path }, group) =>
      group?.choices.includes(path)
        ? settled(`${path} is already a choice for ${name}`)
        : pending(path, `${path} would become a choice for ${name}`),
    async apply(_context, { name, link, path, priority }) {
      await register({ name, link, path, priority });
      return { result: true, comment: `${path} is now a choice for ${name}`, changes: { name, link, path, priority } };
    },
  }),
  remove: phases({
    inspect: (_context, { name }) => readLinkGroup(name),
    plan({ name, path }, group) {
      if (!group) return refused(`There are no alternatives for ${name}`);
      return group.choices.includes(path)
        ? pending(path, `${path} would stop being a choice for ${name}`)
        : settled(`${path} is not a choice for ${name}`);
    },
    async apply(_context, { name, path }) {
      await updateAlternatives('remove', name, path);
      return {
        result: true,
        comment: `${path} is no longer a choice for ${name}`,
        changes: { path: currentChoice(name) },
      };
    },
  }),
  auto: phases({
    inspect: (_context, { name }) => readLinkGroup(name),
    plan({ name }, group) {
      if (!group) return refused(`There are no alternatives for ${name}`);
      return group.automatic
        ? settled(`${name} is already in automatic mode`)
        : pending(name, `${name} would be put in automatic mode`);
    },
    apply: async (_context, { name }) => ({
      result: true,
      comment: `${name} is now in automatic mode`,
      changes: { result: await updateAlternatives('auto', name) },
    }),
  }),
  set: phases({
    inspect: (_context, { name }) => readLinkGroup(name),
    plan({ name, path }, group) {
      if (group?.current === path) return settled(`${name} already points to ${path}`);
      return group?.choices.includes(path)
        ? pending(path, `${name} would point to ${path}`)
        : refused(`${path} is not a choice for ${name}`);
    },
    async apply(_context, { name, path }) {
      await updateAlternatives('set', name, path);
      return { result: true, comment: `${name} now points to ${path}`, changes: { path } };
    },
  }),
});
