import { spawnSync } from 'node:child_process';

const found = spawnSync('python3', ['-c', 'import sys; print(sys.executable)'], { encoding: 'utf8' });

/** The interpreter itself, since a version manager's stand-in is slow to start. Empty if there is none. */
export const PYTHON = found.status === 0 ? found.stdout.trim() : '';
