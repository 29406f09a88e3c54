import type { Args, fileStateSpecs } from '@salt-ts/catalog/internal';

export type FileArgs<K extends keyof typeof fileStateSpecs> = Args<(typeof fileStateSpecs)[K]['params']>;
