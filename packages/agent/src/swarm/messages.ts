import { type Parsed, s } from '@salt-ts/transport/internal';

/** What one process of a swarm is told. Each minion has a folder in `folder`, named by its id. */
export const SHARE = s.record({ opts: s.dict, folder: s.text, ids: s.list(s.text) });
export type Share = Parsed<typeof SHARE>;

/** How that process stands. `problems` are the warnings logged since the last time. */
export const TALLY = s.record({ connected: s.count, problems: s.list(s.text) });
export type Tally = Parsed<typeof TALLY>;
