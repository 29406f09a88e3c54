// A module of its own, so that a tree without Python loads none of this.
export { followTree } from '@salt-ts/python/internal';
export { addPythonGrains } from './python-grains.js';
export { adaptPythonFunction, pythonTable } from './python-modules.js';
export { adaptPythonState } from './python-states.js';
