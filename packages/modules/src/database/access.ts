import { callFunction, type Context, type Phases, phases, type Plan } from '@salt-ts/catalog/internal';
import { type Data, SaltError, str } from '@salt-ts/core/internal';

/** The server could not be reached, or refused a statement. */
export class DatabaseError extends SaltError {
  readonly kind: 'unreachable' | 'denied' | 'no-database' | 'refused';

  constructor(kind: DatabaseError['kind'], message: string) {
    super('database-error', message);
    this.kind = kind;
  }
}

/** A setting such as `mysql.host`, from the configuration, grains or pillar. */
export async function setting(context: Context, key: string): Promise<string | undefined> {
  return str((await callFunction(context, 'config.option', [key])) ?? '') || undefined;
}

export function hideSecrets(text: string, secrets: readonly (string | undefined)[]): string {
  return secrets.reduce<string>((rest, secret) => (secret ? rest.replaceAll(secret, '***') : rest), text);
}

/** Templates ask about servers that are not there yet, so a function logs a server's refusal and answers `fallback`. */
export async function answerOr(context: Context, fallback: Data, work: () => Promise<Data | undefined>): Promise<Data> {
  try {
    return (await work()) ?? null;
  } catch (error) {
    if (!(error instanceof DatabaseError)) throw error;
    context.log.error(error.message);
    if (context.caller === 'operator') context.job.retcode = 1;
    return fallback;
  }
}

/** The phases of a state on a server. One that cannot be asked fails a real run only: earlier states may set it up. */
export function serverPhases<A, Facts, Steps>(three: Phases<A, Facts, Steps>): Phases<A> {
  return phases<A, Facts | DatabaseError, Steps>({
    async inspect(context, args) {
      try {
        return await three.inspect(context, args);
      } catch (error) {
        if (error instanceof DatabaseError) return error;
        throw error;
      }
    },
    plan(args, facts): Plan<Steps> {
      if (!(facts instanceof DatabaseError)) return three.plan(args, facts);
      return {
        outcome: { result: false, comment: facts.message },
        dryRun: { result: null, comment: `The server cannot be asked yet: ${facts.message}` },
      };
    },
    apply: (context, args, steps) => three.apply(context, args, steps),
  });
}
