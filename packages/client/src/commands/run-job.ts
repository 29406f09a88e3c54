import type { Config } from '@salt-ts/config/internal';
import { dict, repr, SaltError } from '@salt-ts/core/internal';
import { printOutput } from '@salt-ts/output/internal';
import { type BatchPlan, batchSize, rollCall, runInBatches } from '../batch.js';
import type { MasterClient } from '../master-client.js';
import type { JobRequest, Publication, Target } from '../protocol.js';
import { ResumingClient } from '../resuming.js';
import { EXIT, JobReport, reportNoMatch, type ReportStyle, RULE } from './job-report.js';
import { type LoginFlags, reopenAsAsked } from './login.js';
import { complain, proseWriter } from './prose.js';
import { Watch } from './watch.js';

export interface JobCommand extends Omit<BatchPlan, 'size'> {
  readonly job: JobRequest;
  readonly style: ReportStyle;
  readonly batch: string | undefined;
  /** Whom to log in as again after a restart of the master. */
  readonly login: LoginFlags;
}

export async function previewTarget(client: MasterClient, config: Config, target: Target): Promise<number> {
  const { minions } = await client.ask('targets.select', target);
  if (minions.length === 0) return reportNoMatch(config, target.tgt);
  await printOutput(minions, undefined, config.opts);
  return EXIT.ok;
}

/** Publishes a job, and does not wait for it. */
export async function startJob(client: MasterClient, config: Config, job: JobRequest): Promise<number> {
  if (await exceedsSafeLimit(client, config, job)) {
    throw new SaltError('usage', 'this target is over batch_safe_limit, and a batch cannot run with --async');
  }
  const publication = await client.ask('job.publish', job);
  const { jid } = publication;
  noteUnaccepted(publication);
  if (jid === undefined) return reportNoMatch(config, job.tgt);
  process.stdout.write(`Executed command with job ID: ${jid}\n`);
  return EXIT.ok;
}

/** Runs a job and prints its returns. Resolves to the exit code. */
export async function runJob(first: MasterClient, config: Config, command: JobCommand): Promise<number> {
  const { job, style } = command;
  const say = proseWriter(config.opts);
  const seconds = Math.max(config.number('timeout') + config.number('gather_job_timeout'), job.wait_for_offline ?? 0);
  const client = new ResumingClient(first, {
    seconds,
    reopen: () => reopenAsAsked(config, command.login),
    onLost: () => complain(`The master has stopped. Waiting up to ${seconds} s for it to come back.`),
  });
  if (command.batch !== undefined) return runBatch(client, config, command, command.batch);
  if (await exceedsSafeLimit(first, config, job)) {
    say('This target reaches batch_safe_limit, so the job runs in batches.');
    return runBatch(client, config, command, config.text('batch_safe_size'));
  }

  const watch = new Watch();
  const running = await client.run(job, watch.onProgress);
  const { jid, minions, missing, outcomes } = running;
  noteUnaccepted(running);
  watch.expect(minions.length);
  if (jid === undefined) return reportNoMatch(config, job.tgt);
  onInterrupt(new Set([jid]));
  if (style.verbose) say(`Executing job with jid ${jid}\n${RULE}\n`);
  else if (config.flag('show_jid')) say(`jid: ${jid}`);
  const report = new JobReport(config, style);
  await report.addAll(outcomes, jid, (outcome) => watch.see(outcome));
  for (const id of missing) await report.addAbsent(id, 'unknown', jid);
  await report.finish();
  watch.close();
  return report.exitCode();
}

async function exceedsSafeLimit(client: MasterClient, config: Config, job: JobRequest): Promise<boolean> {
  const limit = config.number('batch_safe_limit');
  if (limit <= 1) return false;
  const { tgt, tgt_type, delimiter, subset = Infinity } = job;
  return Math.min(subset, (await client.ask('targets.select', { tgt, tgt_type, delimiter })).minions.length) >= limit;
}

async function runBatch(client: ResumingClient, config: Config, command: JobCommand, size: string): Promise<number> {
  const { job, style } = command;
  batchSize(size, 0);
  if (job.wait_for_offline)
    throw new SaltError('usage', 'a batch runs on the minions that are there, so it cannot use --wait-for-offline');
  const report = new JobReport(config, style);
  const ping = await client.run(rollCall(job));
  noteUnaccepted(ping);
  if (ping.jid === undefined) return reportNoMatch(config, job.tgt);
  const minions: string[] = [];
  for await (const outcome of ping.outcomes) {
    if (outcome.status === 'returned') minions.push(outcome.id);
    else if (outcome.status !== 'unmatched') await report.addAbsent(outcome.id, 'offline', ping.jid);
  }
  for (const id of ping.missing) await report.addAbsent(id, 'unknown', ping.jid);

  const watch = new Watch();
  watch.expect(minions.length);
  const jids = new Set<string>();
  const say = proseWriter(config.opts);
  onInterrupt(jids);
  const skipped = await runInBatches(
    client,
    job,
    minions.sort(),
    { ...command, size },
    {
      onStart(ids, jid) {
        jids.add(jid);
        if (!style.isStatic) say(`\nExecuting run on ${repr([...ids])}\n`);
      },
      onProgress: watch.onProgress,
      onOutcome: (outcome, jid) =>
        report.add(watch.see(outcome), jid, dict(outcome.out ? {} : { retcode: outcome.retcode, jid })),
    },
  );
  if (skipped.length > 0) complain(`A minion failed, so --failhard left these out: ${skipped.join(' ')}`);
  await report.finish();
  watch.close();
  return Math.max(report.exitCode({ inBatches: true }), Number(skipped.length > 0));
}

/** On standard error, since Salt's output has no place for it. With a job, the report names those of a list. */
function noteUnaccepted({ jid, missing, unaccepted = [] }: Publication): void {
  const ids = jid === undefined ? unaccepted : unaccepted.filter((id) => !missing.includes(id));
  if (ids.length > 0) complain(`Left out, because their keys are not accepted (see salt-key): ${ids.join(' ')}`);
}

function onInterrupt(jids: ReadonlySet<string>): void {
  process.once('SIGINT', () => {
    complain('\nNo longer waiting. Minions that have the job go on with it. To see their returns:');
    for (const jid of jids) complain(`salt-run jobs.lookup_jid ${jid}`);
    process.exit(EXIT.failed);
  });
}
