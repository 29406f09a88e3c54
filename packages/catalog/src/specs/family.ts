import type { ModuleTable } from '../registry.js';
import type { Spec } from '../spec.js';

/** Where to find the specs of some related modules. */
export interface SpecFamily {
  readonly functions: ModuleTable<Spec>;
  readonly states: ModuleTable<Spec>;
}
