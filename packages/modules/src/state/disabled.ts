import { callFunction, type Context } from '@salt-ts/catalog/internal';
import { type Data, str } from '@salt-ts/core/internal';
import { splitCommas } from '../host/operands.js';

const GRAIN = 'state_runs_disabled';

export async function disabledStates(context: Context): Promise<string[]> {
  const listed = (await context.grains()).get(GRAIN);
  return Array.isArray(listed) ? listed.map(str) : [];
}

export async function setDisabled(context: Context, given: readonly string[], disabled: boolean): Promise<Data> {
  const listed = new Set(await disabledStates(context));
  const word = disabled ? 'disabled' : 'enabled';
  const lines = splitCommas(given).map((name) => {
    if (listed.has(name) === disabled) return `Info: ${name} state already ${word}.`;
    if (disabled) listed.add(name);
    else listed.delete(name);
    return `Info: ${name} state ${word}.`;
  });
  await callFunction(context, 'grains.setval', [GRAIN, [...listed]]);
  return { res: true, msg: lines.join('\n') };
}
