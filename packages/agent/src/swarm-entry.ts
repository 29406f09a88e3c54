import { fileURLToPath } from 'node:url';

/** The program that each process of a swarm runs. */
export const SWARM_ENTRY: string = fileURLToPath(new URL('./entries/swarm.js', import.meta.url));
