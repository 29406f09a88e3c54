import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The Python that we ship, by its path under `runtime/`. The bundler puts the texts themselves in this module's place. */
export function runtimeFiles(): Record<string, string> {
  const folder = fileURLToPath(new URL('../runtime', import.meta.url));
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) => name.endsWith('.py'));
  return Object.fromEntries(names.map((name) => [name, readFileSync(join(folder, name), 'utf8')]));
}
