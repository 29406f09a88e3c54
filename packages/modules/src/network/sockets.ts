import { type Data, type Dict, dict, formatAddress } from '@salt-ts/core/internal';
import { systemFiles } from '../host/system-files.js';
import { processIds, processLink } from '../inspection/processes.js';
import { addressFromWords } from './routes.js';

/** By the kernel's number, from 1. */
const TCP_STATES =
  'ESTABLISHED SYN_SENT SYN_RECV FIN_WAIT1 FIN_WAIT2 TIME_WAIT CLOSE CLOSE_WAIT LAST_ACK LISTEN CLOSING';

interface Socket {
  readonly proto: string;
  readonly local: [address: string, port: number];
  readonly remote: [address: string, port: number];
  readonly state: string | undefined;
  readonly queues: number[];
  readonly user: string;
  readonly inode: string;
}

function readSockets(protocols: readonly string[]): Socket[] {
  const endpoint = (text: string): Socket['local'] => {
    const [address = '', port = ''] = text.split(':');
    return [formatAddress(addressFromWords(address)), parseInt(port, 16)];
  };
  return protocols.flatMap((proto) =>
    systemFiles
      .rows(`/proc/net/${proto}`)
      .slice(1)
      .map(([, local = '', remote = '', state = '', queues = '', , , user = '', , inode = '']) => ({
        proto,
        local: endpoint(local),
        remote: endpoint(remote),
        state: proto.startsWith('tcp') ? TCP_STATES.split(' ')[parseInt(state, 16) - 1] : undefined,
        queues: queues.split(':').map((hex) => parseInt(hex, 16)),
        user,
        inode,
      })),
  );
}

/** Every TCP and UDP socket, under the names of netstat's columns. */
export function netstat(): Data {
  const owners = new Map<string | null, number>();
  for (const pid of processIds().reverse()) {
    for (const descriptor of systemFiles.list(`/proc/${pid}/fd`)) owners.set(processLink(pid, `fd/${descriptor}`), pid);
  }
  return readSockets(['tcp', 'tcp6', 'udp', 'udp6']).map(({ proto, local, remote, state, queues, user, inode }) => {
    const pid = owners.get(`socket:[${inode}]`);
    return {
      proto,
      'recv-q': String(queues[1]),
      'send-q': String(queues[0]),
      'local-address': local.join(':'),
      'remote-address': `${remote[0]}:${remote[1] || '*'}`,
      state,
      user,
      inode,
      program: pid === undefined ? '-' : `${pid}/${systemFiles.text(`/proc/${pid}/comm`) ?? ''}`,
    };
  });
}

export function activeTcp(): Dict {
  const established = readSockets(['tcp', 'tcp6']).filter(({ state }) => state === 'ESTABLISHED');
  return new Map(
    established.map(({ local, remote }, index) => [
      index,
      dict({ local_addr: local[0], local_port: local[1], remote_addr: remote[0], remote_port: remote[1] }),
    ]),
  );
}
