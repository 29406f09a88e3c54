import { type Context, pending, type Phases, settled } from '@salt-ts/catalog/internal';
import { DatabaseError, serverPhases } from './access.js';

/** A state that keeps something dropped. What lies in a database that does not exist is gone too. */
export function absence<A extends { readonly name: string }>(
  kind: string,
  exists: (context: Context, args: A) => Promise<boolean>,
  drop: (context: Context, args: A) => Promise<unknown>,
): Phases<A> {
  return serverPhases({
    inspect: (context, args: A) =>
      exists(context, args).catch((error: unknown) => {
        if (error instanceof DatabaseError && error.kind === 'no-database') return false;
        throw error;
      }),
    plan: ({ name }, found) =>
      found ? pending(name, `The ${kind} ${name} would be removed`) : settled(`There is no ${kind} ${name}`),
    async apply(context, args, name: string) {
      await drop(context, args);
      return { result: true, comment: `The ${kind} ${name} was removed`, changes: new Map([[name, 'Absent']]) };
    },
  });
}
