import {
  callFunction,
  dnsutilFunctionSpecs as specs,
  type Implementation,
  implementFunctions,
} from '@salt-ts/catalog/internal';
import { lookup } from 'node:dns/promises';

function finder(family: 4 | 6, viaServer: string): Implementation<typeof specs.A.params> {
  return async (context, { host, nameserver }) => {
    if (nameserver !== undefined) return callFunction(context, viaServer, [host, nameserver]);
    const found = await lookup(host, { family, all: true }).catch(() => []);
    return [...new Set(found.map(({ address }) => address))];
  };
}

export default implementFunctions(specs, { A: finder(4, 'dig.A'), AAAA: finder(6, 'dig.AAAA') });
