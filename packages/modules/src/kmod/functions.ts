import { implementFunctions, kmodFunctionSpecs } from '@salt-ts/catalog/internal';
import {
  availableModules,
  bootModules,
  describeLoaded,
  loadedModules,
  loadModule,
  moduleName,
  removeModule,
} from './kernel-modules.js';

export default implementFunctions(kmodFunctionSpecs, {
  available: availableModules,
  check_available: (_context, { mod }) => availableModules().includes(moduleName(mod)),
  lsmod: describeLoaded,
  mod_list: (_context, { only_persist }) => (only_persist ? bootModules() : loadedModules()),
  is_loaded: (_context, { mod }) => loadedModules().includes(moduleName(mod)),
  load: (_context, { mod, persist }) => loadModule(mod, persist),
  remove: (_context, { mod, persist, comment }) => removeModule(mod, persist, comment),
});
