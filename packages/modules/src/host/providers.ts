import type { Context } from '@salt-ts/catalog/internal';
import { didYouMean, isDict, SaltError, str } from '@salt-ts/core/internal';

/** The provider that the `providers` setting names for a module, if it names one. */
export function configuredProvider<Name extends string>(
  { opts }: Pick<Context, 'opts'>,
  module: string,
  aliases: ReadonlyMap<string, Name>,
): Name | undefined {
  const providers = opts.get('providers');
  const named = isDict(providers) ? providers.get(module) : undefined;
  if (named === undefined || named === null) return undefined;
  const provider = aliases.get(str(named));
  if (provider) return provider;
  throw new SaltError(
    'unknown-provider',
    `the providers setting names "${str(named)}" for ${module}, which is unknown`,
    {
      help: didYouMean(str(named), [...aliases.keys()]) ?? `choose one of ${[...aliases.keys()].join(', ')}`,
    },
  );
}

/** A grain as text, which is empty when the host lacks it. */
export async function grainText(context: Pick<Context, 'grains'>, name: string): Promise<string> {
  return str((await context.grains()).get(name) ?? '');
}

/** Makes a value once a job. */
export function memoize<T>({ job }: Pick<Context, 'job'>, key: string, make: () => T): T {
  if (!job.memo.has(key)) job.memo.set(key, make());
  return job.memo.get(key) as T;
}
