import { runtimeFiles } from './runtime-files.js';

/** The source of each `salt.*` module that a tree's Python can import, by its dotted name. */
export function providedModules(): Map<string, string> {
  const files = Object.entries(runtimeFiles()).filter(([path]) => path.startsWith('salt/'));
  return new Map(files.map(([path, text]) => [path.replace(/(?:\/__init__)?\.py$/, '').replaceAll('/', '.'), text]));
}
