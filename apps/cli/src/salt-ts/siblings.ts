import { realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** The other commands are installed beside this one. */
export const commandPath = (name: string): string => join(dirname(realpathSync(process.argv[1] ?? '')), name);
