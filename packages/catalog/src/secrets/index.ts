import type { Span, Value } from '@salt-ts/core/internal';
import type { Cipher, DataPath } from '@salt-ts/renderer/internal';
import type { Context } from '../context.js';
import type { FunctionDefinition } from '../functions.js';

// The ciphers load on first use.

export const loadNaclFunctions = (): Promise<{ default: Readonly<Record<string, FunctionDefinition>> }> =>
  import('./functions.js');

export async function decrypt(
  context: Context,
  cipher: Cipher,
  data: Value,
  locate?: (path: DataPath) => Span | undefined,
): Promise<Value> {
  return (await import('./decrypt.js')).decryptData(context, cipher, data, locate);
}
