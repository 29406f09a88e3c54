import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { defineSpecs, p } from '@salt-ts/catalog/internal';
import { errorCode, isDict, messageOf, SaltError, str } from '@salt-ts/core/internal';
import { implementRunners } from './runner.js';
import { targetOf, tgt, tgt_type } from './targeted.js';

const destination = {
  bcast: p.string('The address to send to.').default('255.255.255.255'),
  destport: p.int('The UDP port.').default(9),
};

const specs = defineSpecs('network', {
  wol: {
    doc: 'Wake a machine with a Wake-on-LAN packet.',
    params: { mac: p.string('Its hardware address, such as `08-00-27-13-69-77`.'), ...destination },
  },
  wollist: {
    doc: 'Wake the machines that a file lists, and give their addresses.',
    params: { maclist: p.string('A file on the master, with one hardware address a line.'), ...destination },
  },
  wolmatch: {
    doc: 'Wake minions by the hardware addresses in their last grains, and give those addresses.',
    params: { tgt, tgt_type, ...destination },
  },
});

const MAC = /^[\da-f]{2}([:.-]?)[\da-f]{2}(\1[\da-f]{2}){4}$/i;

/** Six bytes of 255, then the address sixteen times. */
function magicPacket(mac: string): Buffer {
  if (MAC.test(mac)) return Buffer.from('ff'.repeat(6) + mac.replace(/[:.-]/g, '').repeat(16), 'hex');
  const help = 'write it as 08-00-27-13-69-77; YAML reads some with colons as numbers';
  throw new SaltError('invalid-argument', `"${mac}" is not a hardware address`, { help });
}

async function wake(macs: string[], { bcast, destport }: { bcast: string; destport: number }): Promise<string[]> {
  const packets = macs.map(magicPacket);
  const socket = createSocket('udp4');
  try {
    await once(socket.bind(), 'listening');
    socket.setBroadcast(true);
    for (const packet of packets) {
      await new Promise((sent, failed) =>
        socket.send(packet, destport, bcast, (error) => (error ? failed : sent)(error)),
      );
    }
    return macs;
  } catch (error) {
    throw new SaltError('cannot-send', `cannot send to ${bcast}:${destport}: ${errorCode(error) ?? messageOf(error)}`);
  } finally {
    socket.close();
  }
}

export default implementRunners(specs, {
  wol: (_context, args) => wake([args.mac], args).then(() => true),
  wollist: async (_context, args) => wake((await readFile(args.maclist, 'utf8')).match(/\S+/g) ?? [], args),
  async wolmatch({ master: { store, targets } }, args) {
    const macs: string[] = [];
    for (const id of (await targets.select(targetOf(args), { onlyKnown: true })).minions) {
      const found = (await store.minionData(id, { grains: true, pillar: false })).grains?.get('hwaddr_interfaces');
      for (const [name, mac] of isDict(found) ? found : [])
        if (name !== 'lo' && MAC.test(str(mac))) macs.push(str(mac));
    }
    return wake(macs, args);
  },
});
