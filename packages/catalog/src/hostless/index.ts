import type { FunctionDefinition } from '../functions.js';
import type { ModuleTable } from '../registry.js';

/** The functions that touch no host, so that an offline check can run them. */
export const hostlessFunctions: ModuleTable<FunctionDefinition> = {};
