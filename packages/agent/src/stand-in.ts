import type { Context } from '@salt-ts/catalog/internal';
import type { Dict } from '@salt-ts/core/internal';

/** What a minion has in place of a host when it shares a process with thousands. It starts no process for a job. */
export interface StandIn {
  readonly grains: Dict;
  /** All that it can run. It takes up no plug-ins. */
  readonly modules: Pick<Context, 'functions' | 'states'>;
}
