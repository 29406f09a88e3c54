import { constants, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { type Context, implementFunctions, sysfsFunctionSpecs } from '@salt-ts/catalog/internal';
import { type Dict, float, int, isDict, str, type Value } from '@salt-ts/core/internal';
import { explainSystemError } from '../host/system-error.js';

/** The real path of a key. Nothing outside /sys is one. */
function resolve({ log }: Context, key: string): string | undefined {
  try {
    const path = realpathSync(/^\/sys(?:\/|$)/.test(key) ? key : join('/sys', key));
    if (`${path}/`.startsWith('/sys/')) return path;
    log.warning(`the sysfs key ${key} is outside /sys`);
  } catch (error) {
    log.debug(`the sysfs key ${key} cannot be found: ${explainSystemError(error)}`);
  }
  return undefined;
}

function valueAt({ log }: Context, path: string): Value {
  try {
    const text = readFileSync(path, 'utf8').trim();
    if (/^-?\d+$/.test(text)) return int(BigInt(text));
    return /^-?\d+\.\d+$/.test(text) ? float(Number(text)) : text || false;
  } catch (error) {
    log.debug(`${path} cannot be read: ${explainSystemError(error)}`);
    return false;
  }
}

/** Links are not followed, since those of sysfs lead in circles. */
function keysUnder(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    if (entry.isDirectory()) return keysUnder(join(folder, entry.name)).map((key) => `${entry.name}/${key}`);
    return entry.isFile() ? entry.name : [];
  });
}

function accessTo(path: string): string {
  const { mode } = statSync(path);
  return (mode & constants.S_IRUSR ? 'r' : '') + (mode & constants.S_IWUSR ? 'w' : '');
}

function nested(values: readonly (readonly [key: string, value: Value])[]): Dict {
  const tree: Dict = new Map();
  for (const [key, value] of values.filter(([, found]) => found !== false)) {
    const parts = key.split('/').filter(Boolean);
    let parent = tree;
    for (const part of parts.slice(0, -1)) {
      const known = parent.get(part);
      const child: Dict = isDict(known) ? known : new Map();
      parent.set(part, child);
      parent = child;
    }
    parent.set(parts.at(-1) ?? '', value);
  }
  return tree;
}

function read(context: Context, key: string): Value {
  const path = resolve(context, key);
  if (path === undefined) return false;
  if (!statSync(path).isDirectory()) return valueAt(context, path);
  const readable = keysUnder(path).filter((one) => accessTo(join(path, one)).startsWith('r'));
  return nested(readable.map((one) => [one, valueAt(context, join(path, one))]));
}

async function write(context: Context, { key, value }: { key: string; value: Value }): Promise<boolean> {
  const path = resolve(context, key);
  if (path === undefined) return false;
  try {
    await writeFile(path, `${str(value)}\n`, { flag: constants.O_WRONLY });
    return true;
  } catch (error) {
    context.log.error(`${path} cannot be set to ${str(value)}: ${explainSystemError(error)}`);
    return false;
  }
}

export default implementFunctions(sysfsFunctionSpecs, {
  write,
  attr(context, { key, value }) {
    if (value !== undefined && value !== null) return write(context, { key, value });
    const path = resolve(context, key);
    if (path === undefined) return false;
    return statSync(path).isDirectory() ? path : valueAt(context, path);
  },
  read(context, { key, root }) {
    const one = (name: Value): Value => read(context, join(root, str(name)));
    return Array.isArray(key) ? nested(key.map((name) => [str(name), one(name)])) : one(key);
  },
  target(context, { key, full }) {
    const path = resolve(context, key);
    return path !== undefined && (full ? path : basename(path));
  },
  interfaces(context, { root }) {
    const path = resolve(context, root);
    if (path === undefined || !statSync(path).isDirectory()) return false;
    const keys = keysUnder(path);
    const allowing = (access: string): string[] => keys.filter((key) => accessTo(join(path, key)) === access);
    return { r: allowing('r'), w: allowing('w'), rw: allowing('rw') };
  },
});
