import type { Source } from '@salt-ts/core/internal';
import type { Scope } from './tree.js';

/** Judges the Python of one tree by its text. */
export class PythonCheck {
  readonly #scope: Scope;
  readonly #files = new Map<string, string>();

  constructor(scope: Scope) {
    this.#scope = scope;
  }

  async addModule(path: string, file: string): Promise<void> {
    this.#files.set(file, path.split('/')[0] ?? '');
  }

  addCode({ file }: Source): void {
    this.#files.set(file, '#!py');
  }

  async conclude(): Promise<void> {
    for (const [file, name] of this.#files)
      this.#scope.findings.add('unsupported', { kind: 'python', name, message: 'Python is not run' }, file);
  }
}
