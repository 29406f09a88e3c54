import { type Dict, isDict, str, traverse, type Value } from '@salt-ts/core/internal';
import { dumpYaml } from '@salt-ts/renderer/internal';
import { itemsOf } from '../graph/index.js';
import { identical } from './identical.js';
import { isSecretName, Secrets } from './secrets.js';

/** These follow from where a state stands among the others. */
const PLACEMENT = new Set<Value>(['order', 'name_order', 'prerequired', '__sls_included_from__']);
const BOOKKEEPING = new Set<Value>([...PLACEMENT, 'state', 'fun', '__id__', '__sls__', '__env__']);

/** The arguments through which a state's text or data reaches a file. */
const CONTENT_ARGUMENTS = new Set('contents content text dataset encoded_data context defaults repl'.split(' '));

/** The arguments that name pillar keys to take a file's content from. */
export const PILLAR_ARGUMENTS = ['contents_pillar', 'dataset_pillar'];

/** A chunk less what the compiler adds. */
export function argumentsOf(chunk: Dict): Dict {
  return new Map([...chunk].filter(([key]) => !BOOKKEEPING.has(key)));
}

export function sameArguments(before: Dict | undefined, after: Dict): boolean {
  if (!before) return false;
  for (const [key, value] of after) if (!identical(value, before.get(key)) && !PLACEMENT.has(key)) return false;
  for (const key of before.keys()) if (!after.has(key) && !PLACEMENT.has(key)) return false;
  return true;
}

export function argumentYaml(value: Value): string {
  return dumpYaml(value, { flowStyle: false, sortKeys: false, allowUnicode: true, width: -1 });
}

/** Whether the author asked Salt to keep a state's content out of its output. */
export function hidesChanges(chunk: Dict): boolean {
  return chunk.get('show_changes') === false || chunk.get('show_diff') === false;
}

export function isConfidential(chunk: Dict, argument: string): boolean {
  return isSecretName(argument) || (hidesChanges(chunk) && CONTENT_ARGUMENTS.has(argument));
}

/** What the pillar and the states keep secret, and the pillar values that fill whole files. */
export function secretsOf(...versions: { readonly pillar: Dict; readonly low?: readonly Dict[] }[]): Secrets {
  const secrets = new Secrets();
  for (const { pillar, low = [] } of versions) {
    secrets.learn(pillar);
    for (const chunk of low) {
      secrets.learn(chunk);
      for (const argument of PILLAR_ARGUMENTS) {
        for (const key of itemsOf(chunk.get(argument))) {
          const value = traverse(pillar, str(key), str(chunk.get('contents_delimiter') || ':'));
          // A dict is settings, and its keys tell which are secret.
          secrets.learn(value, !isDict(value));
        }
      }
    }
  }
  return secrets;
}
