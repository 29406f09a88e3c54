import { connect } from 'node:net';
import { LIMITS } from '../limits.js';
import type { Carrier } from './link.js';
import { StreamLink } from './stream-link.js';

export const tcp: Carrier = {
  connect: (address) => new StreamLink(connect({ ...address, noDelay: true }), LIMITS.frameBytes),
};
