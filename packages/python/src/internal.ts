export { encode } from './codec.js';
export { forwardedName } from './forwarded.js';
export { moduleNamesIn } from './module-names.js';
export { OLDEST_PYTHON, pythonProgram } from './program.js';
export { providedModules } from './provided.js';
export { askPython, followTree, isCalledByPython } from './run.js';
