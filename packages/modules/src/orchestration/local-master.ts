import type { Context } from '@salt-ts/catalog/internal';
import { type LocalReply, MasterClient } from '@salt-ts/client/internal';
import { loadConfig } from '@salt-ts/config/internal';
import { type Dict, str, type Value } from '@salt-ts/core/internal';
import { parseArguments } from '@salt-ts/renderer/internal';
import { packArguments } from '@salt-ts/transport/internal';

export interface MasterCall {
  readonly name: string;
  readonly arg: readonly Value[];
  readonly kwarg: Dict;
  readonly asynchronous?: boolean;
}

/** Works with the master on this machine. A minion finds it by the `master` file beside its own config. */
export async function withMaster<T>({ opts, job }: Context, work: (client: MasterClient) => Promise<T>): Promise<T> {
  const settings =
    opts.get('__role') === 'master'
      ? opts
      : (await loadConfig('master', { configDir: str(opts.get('config_dir') ?? '') })).opts;
  const user = job.publication.get('__pub_user');
  const client = await MasterClient.connect(
    str(settings.get('sock_dir') ?? ''),
    typeof user === 'string' ? user : undefined,
  );
  return work(client).finally(() => client.close());
}

/** As in Salt, positional arguments are typed like the words of a command line. */
export function callOnMaster(
  context: Context,
  kind: 'runner' | 'wheel',
  { name, arg, kwarg, asynchronous }: MasterCall,
): Promise<LocalReply<'runner.call'>> {
  const { args, kwargs } = parseArguments(arg);
  const call = { fun: name, arg: packArguments(args, new Map([...kwargs, ...kwarg])), detach: asynchronous };
  return withMaster(context, (client) => client.ask(`${kind}.call`, call));
}
