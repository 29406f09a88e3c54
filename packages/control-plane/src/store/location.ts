import { join } from 'node:path';
import type { Config } from '@salt-ts/config/internal';

/** Whether keys, tokens and the store are in PostgreSQL. The code for that loads only then. */
export const isClustered = (config: Config): boolean => config.flag('cluster_store');

export const embeddedPath = (config: Config): string => join(config.text('cachedir'), 'master.db');
