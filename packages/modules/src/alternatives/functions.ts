import { alternativesFunctionSpecs, implementFunctions } from '@salt-ts/catalog/internal';
import { currentChoice, genericPath, readLinkGroup, register, updateAlternatives } from './link-group.js';

export default implementFunctions(alternativesFunctionSpecs, {
  display: (_context, { name }) => updateAlternatives('display', name),
  show_link: (_context, { name }) => genericPath(name) ?? false,
  show_current: (_context, { name }) => currentChoice(name) ?? false,
  check_exists: async (_context, { name, path }) => (await readLinkGroup(name))?.choices.includes(path) ?? false,
  check_installed: (_context, { name, path }) => currentChoice(name) === path,
  install: (_context, args) => register(args),
  remove: (_context, { name, path }) => updateAlternatives('remove', name, path),
  auto: (_context, { name }) => updateAlternatives('auto', name),
  set: (_context, { name, path }) => updateAlternatives('set', name, path),
});
