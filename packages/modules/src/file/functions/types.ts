import type { fileFunctionSpecs, Implementation } from '@salt-ts/catalog/internal';

type Specs = typeof fileFunctionSpecs;

export type FileFunctions = { readonly [K in keyof Specs]: Implementation<Specs[K]['params']> };
