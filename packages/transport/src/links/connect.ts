import { connect } from 'node:net';
import { LIMITS } from '../limits.js';
import type { Address, Link } from './link.js';
import { StreamLink } from './stream-link.js';
import { ZmtpLink } from './zmtp-link.js';

/** A failure to connect shows as the link closing. */
export function connectLink(transport: string, address: Address): Link {
  const socket = connect({ ...address, noDelay: true });
  return transport === 'tcp' ? new StreamLink(socket, LIMITS.frameBytes) : new ZmtpLink(socket, 'dialer');
}
