import { providedModules } from './provided.js';

/** The names of the `salt.*` modules that a tree's Python can import, apart from those under `salt.modules` and `salt.states`. */
export function saltModuleNames(): string[] {
  return [...providedModules().keys()].filter((name) => !/^salt\.(?:modules|states)\./.test(name)).sort();
}
