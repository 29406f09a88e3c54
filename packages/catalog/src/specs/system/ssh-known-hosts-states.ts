import { defineSpecs } from '../../spec.js';
import { hostKey, hostname, hostsConfig, hostsUser, port } from './ssh.js';

export default defineSpecs('ssh_known_hosts', {
  present: {
    doc: "Keep a host's key known. With neither `key` nor `fingerprint`, the first key seen is trusted.",
    params: { name: hostname, user: hostsUser, ...hostKey },
  },
  absent: {
    doc: 'Keep a host out of the known hosts.',
    params: { name: hostname, user: hostsUser, config: hostsConfig, port },
  },
});
