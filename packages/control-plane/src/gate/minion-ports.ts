import { lookup } from 'node:dns/promises';
import { errorCode, messageOf, SaltError, withoutBrackets } from '@salt-ts/core/internal';
import type { SaltServer } from '@salt-ts/salt-protocol/internal';
import {
  type Applicant,
  endorse,
  type ForeignPeer,
  type KeyPair,
  listen,
  type Listener,
  readOldRsaKey,
  Room,
} from '@salt-ts/transport/internal';
import type { Master } from '../master.js';
import type { Caller } from './callers.js';
import { Confirmations } from './confirmations.js';
import { passGate } from './gate.js';
import { Allowance, Rates } from './rates.js';

/** Descriptors belong to the process, so both ports count against one room. */
let sharedRoom: Room | undefined;

/** Serves minions on one of the two ports. Jobs go out on the publish port, and requests come in on the other. */
export async function listenToMinions(
  master: Master,
  keyPair: KeyPair,
  setting: 'publish_port' | 'ret_port',
  saltServer?: SaltServer,
): Promise<Listener> {
  const { admission, cluster, config, log, presence } = master;
  const [port, publishPort] = [config.port(setting), cluster ? 0 : config.port('publish_port')];
  const address = withoutBrackets(config.text('interface'));
  const room = (sharedRoom ??= new Room());
  const rates = new Rates(config, log);
  const confirmations = new Confirmations();
  const complaints = new Allowance(1 / 60, 1);

  const letIn = (applicant: Applicant): void => {
    if (room.isFull) {
      if (complaints.take('full'))
        log.error(
          `${applicant.id} is refused: ${room.capacity} connections are all that the limit on open files allows (raise LimitNOFILE or ulimit -n)`,
        );
      return applicant.refuse('full');
    }
    const session = applicant.accept(publishPort);
    const openJobs = (): void => {
      if (presence.jobSession(applicant.id) !== session) presence.addJobSession(applicant, session);
    };
    const caller: Caller =
      setting === 'ret_port' ? { role: 'minion', id: applicant.id, openJobs: cluster && openJobs } : { role: 'nobody' };
    session.onRequest((name, body) => {
      const reply = rates.refusal(applicant.id, name) ?? passGate(master, caller, name, body);
      return name === 'job.return'
        ? reply.then((value) => confirmations.turnOf(body)?.then(() => value) ?? value)
        : reply;
    });
    session.onMessage(() => session.expel('a minion may not push'));
    session.onClose((reason) => log.debug(`${applicant.id} has left port ${port}: ${reason}`));
    if (setting === 'publish_port') presence.addJobSession(applicant, session);
    else presence.addRequestSession(applicant, session, applicant.waits);
  };
  const onApplicant = (applicant: Applicant): void => {
    admission
      .consider(applicant, () => letIn(applicant))
      .catch((error: unknown) => {
        log.error(`cannot decide on the key of ${applicant.id}: ${messageOf(error)}`);
        applicant.refuse('unreachable');
      });
  };
  const onForeign = saltServer && ((peer: ForeignPeer): void => saltServer.take(setting, peer));
  const rsaKey = readOldRsaKey(config.text('pki_dir'), 'master');
  const endorsement = rsaKey && { ...endorse(rsaKey, keyPair.publicKey) };

  try {
    const host = address === '0.0.0.0' && config.flag('ipv6') ? '::' : (await lookup(address)).address;
    const onFailedLogin = (reason: string): void => log.debug(`a handshake on port ${port} failed: ${reason}`);
    const transport = config.text('transport');
    return await listen({ transport, host, port, keyPair, endorsement, room, onApplicant, onForeign, onFailedLogin });
  } catch (error) {
    const isTaken = errorCode(error) === 'EADDRINUSE';
    throw new SaltError(
      'cannot-listen',
      `cannot listen on ${address}:${port}: ${isTaken ? 'the port is in use' : messageOf(error)}`,
      {
        help: isTaken
          ? `stop the program that has it, or change ${setting}`
          : `check the settings interface and ${setting}`,
      },
    );
  }
}
