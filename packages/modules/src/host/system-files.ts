import { closeSync, existsSync, fstatSync, openSync, readdirSync, readFileSync, readSync } from 'node:fs';

const WINDOW = 256 * 1024;
const LONGEST_STRING = 4096;

/** Read-only facts under /proc, /sys and /etc. Which files exist or may be read varies, so a miss is no error. */
export class SystemFiles {
  constructor(private readonly root = '') {}

  exists(path: string): boolean {
    return existsSync(this.root + path);
  }

  bytes(path: string): Buffer | undefined {
    return this.read(path, (full) => readFileSync(full));
  }

  /** The content, without the white space around it. */
  text(path: string): string | undefined {
    return this.read(path, (full) => readFileSync(full, 'utf8').trim());
  }

  /** The words of each line that has any. */
  rows(path: string): string[][] {
    return splitRows(this.text(path) ?? '');
  }

  /** The `name: value` lines. Of several with one name, the last counts. */
  fields(path: string): Map<string, string> {
    const lines = (this.text(path) ?? '').matchAll(/^([^:\n]+):(.*)/gm);
    return new Map(Array.from(lines, ([, name = '', value = '']) => [name.trim(), value.trim()]));
  }

  /** A C string in a large binary, by how it starts. The search runs from the end, which is where a linker puts strings. */
  findString(path: string, starts: readonly string[]): string | undefined {
    return this.read(path, (full) => {
      const descriptor = openSync(full, 'r');
      try {
        const buffer = Buffer.allocUnsafe(WINDOW + LONGEST_STRING);
        for (let end = fstatSync(descriptor).size; end > 0; end -= WINDOW) {
          const bytes = buffer.subarray(0, readSync(descriptor, buffer, 0, buffer.length, Math.max(0, end - WINDOW)));
          const at = Math.max(...starts.map((start) => bytes.indexOf(start)));
          if (at !== -1) return bytes.toString('latin1', at, bytes.indexOf(0, at));
        }
        return undefined;
      } finally {
        closeSync(descriptor);
      }
    });
  }

  list(folder: string): string[] {
    return this.read(folder, (full) => readdirSync(full)) ?? [];
  }

  private read<T>(path: string, reader: (fullPath: string) => T): T | undefined {
    try {
      // Building the error for a missing file costs more than the check.
      return this.exists(path) ? reader(this.root + path) : undefined;
    } catch {
      return undefined;
    }
  }
}

export const systemFiles = new SystemFiles();

/** The words of each line that has any. */
export function splitRows(text: string): string[][] {
  return text.split('\n').flatMap((line) => (line.trim() === '' ? [] : [line.trim().split(/\s+/)]));
}
