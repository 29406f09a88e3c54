import { errorCode, str } from '@salt-ts/core/internal';
import type { Route } from './route.js';

type Samples = number | readonly (readonly [labels: string, value: number])[];

function metric(name: string, help: string, samples: Samples): string {
  const lines =
    typeof samples === 'number' ? [` ${samples}`] : samples.map(([labels, value]) => `{${labels}} ${value}`);
  const type = name.endsWith('_total') ? 'counter' : 'gauge';
  return [`# HELP ${name} ${help}`, `# TYPE ${name} ${type}`, ...lines.map((line) => name + line), ''].join('\n');
}

export const health: Route = {
  isRaw: true,
  async GET(exchange) {
    const client = await exchange.visit();
    // A master of an earlier release refuses the question, and is up.
    await client
      .ask('master.health', {})
      .catch((error: unknown) => errorCode(error) === 'refused' || Promise.reject(error));
    exchange.send({ status: 'ok' });
  },
};

export const metrics: Route = {
  isRaw: true,
  async GET(exchange) {
    const { api, request } = exchange;
    const bearer = /^Bearer +(\S+)$/i.exec(request.headers.authorization ?? '')?.[1];
    const client = api.settings.isMetricsOpen ? await exchange.visit() : (await exchange.byToken(bearer)).client;
    const status = await client.ask('master.status', {});
    const keys = Array.from(status.keys, ([state, count]) => [`state="${str(state)}"`, Number(count)] as const);
    const decisions = (['allowed', 'refused'] as const).map((one) => [`result="${one}"`, status[one]] as const);
    const answers = Array.from(api.answered, ([code, count]) => [`code="${code}"`, count] as const);
    const all = [
      metric('salt_master_info', 'The release of the master.', [[`version="${status.version}"`, 1]]),
      metric('salt_master_uptime_seconds', 'Time since the master started.', status.uptime),
      metric('salt_master_resident_memory_bytes', 'Memory of the master, without its workers.', status.memory),
      metric('salt_cluster_masters', 'Masters that this one is in touch with, and itself.', status.masters ?? 1),
      metric('salt_minions_connected', 'Minions that can take a job now.', status.connected),
      metric('salt_keys', 'Minion keys, by state.', keys),
      metric('salt_jobs_published_total', 'Jobs sent to minions.', status.jobs),
      metric('salt_job_returns_total', 'Returns from minions.', status.returns),
      metric('salt_job_failures_total', 'Returns with a retcode other than 0.', status.failures),
      metric('salt_access_decisions_total', 'Audit records, by result.', decisions),
      metric('salt_api_requests_total', 'Finished HTTP requests, by status.', answers),
      metric('salt_api_event_streams', 'Open event streams.', api.openStreams),
    ];
    exchange.sendBytes(all.join(''), 'text/plain; version=0.0.4; charset=utf-8');
  },
};
