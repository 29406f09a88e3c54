import type { LocalReply, MasterClient } from '@salt-ts/client/internal';
import { type Data, type Dict, type Value } from '@salt-ts/core/internal';
import { parseArguments } from '@salt-ts/renderer/internal';
import { packArguments, s } from '@salt-ts/transport/internal';
import { listOf, orText } from './lowstate.js';

type Kind = 'runner' | 'wheel';

const COMMAND = s.record({
  fun: s.name,
  arg: s.any,
  kwarg: s.optional(s.dict),
  timeout: orText(s.number),
  full_return: orText(s.flag),
});

/** Every other key of a command is a keyword for the function. */
const NOT_KEYWORDS = new Set<Value>(
  ['client', 'fun', 'arg', 'kwarg', 'timeout', 'full_return'].concat(['eauth', 'username', 'password', 'token']),
);

interface Called extends LocalReply<'runner.call'> {
  readonly tag: string;
  readonly fun: string;
  readonly arg: Value[];
  readonly isFull: boolean;
}

async function call(client: MasterClient, kind: Kind, chunk: Dict, detach = false): Promise<Called> {
  const { fun, arg: words, kwarg = new Map(), timeout, full_return = false } = COMMAND(chunk, 'the command');
  const { args, kwargs } = parseArguments(listOf(words));
  // Consoles send their target box along with every wheel function, even when it is empty.
  const others = [...chunk].filter(([key, value]) => !NOT_KEYWORDS.has(key) && !(key === 'match' && value === ''));
  const arg = packArguments(args, new Map([...kwargs, ...others, ...kwarg]));
  const reply = await client.ask(`${kind}.call`, { fun, arg, timeout, detach });
  const tag = `salt/${kind === 'runner' ? 'run' : kind}/${reply.jid}`;
  return { ...reply, success: reply.success && !reply.retcode, tag, fun: `${kind}.${fun}`, arg, isFull: full_return };
}

function record({ fun, jid, success, return: value }: Called, user: string): Record<string, Data> {
  return { fun, jid, user, _stamp: new Date().toISOString().replace('Z', '000'), return: value, success };
}

const detached =
  (kind: Kind) =>
  async (client: MasterClient, chunk: Dict): Promise<Data[]> => {
    const { tag, jid } = await call(client, kind, chunk, true);
    return [{ tag, jid }];
  };

export const MASTER_CLIENTS = {
  async runner(client: MasterClient, chunk: Dict, user: string): Promise<Data[]> {
    const called = await call(client, 'runner', chunk);
    if (!called.isFull) return [called.return];
    return [{ data: { ...record(called, user), fun_args: called.arg }, tag: `${called.tag}/ret` }];
  },
  runner_async: detached('runner'),
  async wheel(client: MasterClient, chunk: Dict, user: string): Promise<Data[]> {
    const called = await call(client, 'wheel', chunk);
    return [{ tag: called.tag, data: { ...record(called, user), tag: called.tag } }];
  },
  wheel_async: detached('wheel'),
};
