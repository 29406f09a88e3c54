import { type Dict, str, truthy } from '@salt-ts/core/internal';

export const OLDEST_PYTHON = [3, 6] as const;

/** The interpreter: a path, or a name to look for on `PATH`. */
export function pythonProgram(opts: Dict): string {
  const chosen = opts.get('python_executable') ?? null;
  return truthy(chosen) ? str(chosen) : 'python3';
}
