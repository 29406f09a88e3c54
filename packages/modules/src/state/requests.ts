import { callFunction, type Context } from '@salt-ts/catalog/internal';
import { dict, type Dict, isDict, SaltError, str, type Value } from '@salt-ts/core/internal';
import { cachePath, keep, readKept } from './store.js';

const fileOf = (context: Context): string => cachePath(context, 'state-requests-v1.json');

export async function keepRequest(context: Context, mods: string[] | undefined, keywords: Dict): Promise<Value> {
  const kwargs = new Map([...keywords].filter(([key]) => key !== 'name' && key !== 'test'));
  const test_run = await callFunction(context, 'state.test', [mods ?? null], kwargs);
  const request = dict({ test_run, mods: mods?.join(',') ?? null, kwargs });
  await keep(fileOf(context), readKept(fileOf(context)).set(str(keywords.get('name') ?? 'default'), request));
  return test_run;
}

export function showRequests(context: Context, name: string | undefined): Value {
  const requests = readKept(fileOf(context));
  return name === undefined ? requests : (requests.get(name) ?? dict());
}

export async function clearRequests(context: Context, name: string | undefined): Promise<boolean> {
  const requests = name === undefined ? dict() : readKept(fileOf(context));
  const found = name === undefined || requests.delete(name);
  await keep(fileOf(context), requests);
  return found;
}

export async function runRequest(context: Context, name: string, keywords: Dict): Promise<Value> {
  const request = readKept(fileOf(context)).get(name);
  if (!isDict(request)) {
    throw new SaltError('no-request', `there is no request "${name}"`, { help: 'state.check_request lists them' });
  }
  const kept = request.get('kwargs');
  const kwargs = new Map([...(isDict(kept) ? kept : []), ...keywords]);
  const returns = await callFunction(context, 'state.apply', [request.get('mods') ?? null], kwargs);
  // A list says why nothing ran, and then the request is still to be met.
  if (isDict(returns)) await clearRequests(context, name);
  return returns;
}
