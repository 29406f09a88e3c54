import { type Parsed, s } from '@salt-ts/transport/internal';

/** What the master asks of an orchestration's process: one call of a `state.*` function. */
export const ORCHESTRATION = {
  body: s.record({
    jid: s.jid,
    user: s.text,
    fun: s.text,
    kwargs: s.dict,
    /** Whether the pillar among the keywords may hold a minion's text. */
    isRelayed: s.flag,
  }),
  reply: s.record({ return: s.any, retcode: s.int }),
};

export type Orchestration = Parsed<typeof ORCHESTRATION.body>;
export type OrchestrationResult = Parsed<typeof ORCHESTRATION.reply>;
