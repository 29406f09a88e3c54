import { Socket } from 'node:net';
import { runCommand } from '@salt-ts/config/internal';
import { LIMITS, Session, StreamLink } from '@salt-ts/transport/internal';
import { Members } from '../swarm/members.js';
import { SHARE } from '../swarm/messages.js';

const PARENT_FD = 3;

// Only the parent's going ends this process, so that Ctrl-C lets each minion keep its returns.
process.on('SIGINT', () => {});

runCommand(async () => {
  const parent = new Session(new StreamLink(new Socket({ fd: PARENT_FD }), LIMITS.messageBytes));
  const members = new Members();
  parent.onRequest(async (name, body) => {
    if (name === 'start') await members.start(SHARE(body, 'the share'));
    return name === 'tally' ? members.tally() : null;
  });
  await new Promise((resolve) => parent.onClose(resolve));
  await members.stop();
});
