import { existsSync, readdirSync, readFileSync } from 'node:fs';

/** Read-only facts under /proc, /sys and /etc. Which files exist or may be read varies, so a miss is no error. */
export class SystemFiles {
  constructor(private readonly root = '') {}

  exists(path: string): boolean {
    return existsSync(this.root + path);
  }

  bytes(path: string): Buffer | undefined {
    try {
      // Building the error for a missing file costs more than the check.
      return this.exists(path) ? readFileSync(this.root + path) : undefined;
    } catch {
      return undefined;
    }
  }

  /** The content, without the white space around it. */
  text(path: string): string | undefined {
    return this.bytes(path)?.toString().trim();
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

  list(folder: string): string[] {
    try {
      return this.exists(folder) ? readdirSync(this.root + folder) : [];
    } catch {
      return [];
    }
  }
}

export const systemFiles = new SystemFiles();

/** The words of each line that has any. */
export function splitRows(text: string): string[][] {
  return text.split('\n').flatMap((line) => (line.trim() === '' ? [] : [line.trim().split(/\s+/)]));
}
