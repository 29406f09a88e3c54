import {
  callFunction,
  dnsutilFunctionSpecs as specs,
  type Implementation,
  implementFunctions,
} from '@salt-ts/catalog/internal';
import { SaltError, str } from '@salt-ts/core/internal';
import { lookup } from 'node:dns/promises';

function finder(family: 4 | 6, viaServer: string): Implementation<typeof specs.A.params> {
  return async (context, { host, nameserver }) => {
    if (nameserver !== undefined) return callFunction(context, viaServer, [host, nameserver]);
    const found = await lookup(host, { family, all: true }).catch(() => []);
    return [...new Set(found.map(({ address }) => address))];
  };
}

const serial: Implementation<typeof specs.serial.params> = async (context, { zone, update }) => {
  const grain = zone === '' ? 'dnsserial' : `dnsserial_${zone}`;
  const stored = (await context.grains()).get(grain) || undefined;
  const now = new Date();
  const firstToday = now.getFullYear() * 1e6 + (now.getMonth() + 1) * 1e4 + now.getDate() * 100 + 1;
  if (!update) return stored ?? String(firstToday);
  const last = str(stored ?? 0);
  if (!/^\d{1,10}$/.test(last))
    throw new SaltError('bad-serial', `the grain ${grain} holds "${last}", which is not a serial number`);
  const next = String(Math.max(firstToday, Number(last) + 1));
  await callFunction(context, 'grains.setval', [grain, next]);
  return next;
};

export default implementFunctions(specs, { A: finder(4, 'dig.A'), AAAA: finder(6, 'dig.AAAA'), serial });
