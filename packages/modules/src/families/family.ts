import type { FunctionDefinition, ModuleTable, StateDefinition } from '@salt-ts/catalog/internal';

/** Where to find the implementations of some related modules. */
export interface Family {
  readonly functions: ModuleTable<FunctionDefinition>;
  readonly states: ModuleTable<StateDefinition>;
}
