import { Config } from '@salt-ts/config/internal';
import { loggerFrom } from '@salt-ts/core/internal';
import { LIMITS } from '@salt-ts/transport/internal';
import { expect, test } from 'vitest';
import { sandbox } from '../../../test/support/sandbox.js';
import { Outbox } from '../src/jobs/outbox.js';
import { Spool } from '../src/jobs/spool.js';
import { Connection } from '../src/remote/connection.js';

test("a full spool takes the return of a master's job, and no more of the minion's own", async () => {
  const box = sandbox();
  const jidOf = (index: number) => String(index).padStart(20, '0');
  for (let index = 10; index < LIMITS.unsentReturns + 9; index++) box.write(`spool/${jidOf(index)}`, '');
  const warnings: string[] = [];
  const log = loggerFrom((_level, message) => warnings.push(message));
  const spool = new Spool(box.path('spool'));
  const outbox = new Outbox(new Connection(new Config(new Map()), log, ['127.0.0.1']), spool, log);
  const own = { fun: 'test.ping', arg: [], user: 'root' };
  for (const [index, origin] of [own, own, own, undefined].entries())
    await outbox.post({ jid: jidOf(index), return: true, retcode: 0, success: true, own: origin }, true);
  expect([0, 1, 2, 3].map((index) => spool.read(jidOf(index)) !== undefined)).toEqual([true, false, false, true]);
  expect(warnings).toEqual([expect.stringContaining('are dropped')]);
});
