import type { FilterTable } from '../signature.js';

/** Filters that load together, on the first use of any of them. */
export interface FilterGroup {
  readonly names: readonly string[];
  readonly load: () => Promise<{ readonly default: FilterTable }>;
}

/** Salt's own filters. A name listed here wins over Jinja's filter of the same name. */
export const saltFilterGroups: readonly FilterGroup[] = [];
