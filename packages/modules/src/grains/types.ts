import type { Data } from '@salt-ts/core/internal';

/** Some grains by name. One that is undefined is left out. */
export type GrainSet = Record<string, Data | undefined>;
