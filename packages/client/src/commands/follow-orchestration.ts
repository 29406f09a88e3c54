import { type Dict, str } from '@salt-ts/core/internal';
import { followRun, LiveView } from '@salt-ts/output/internal';

/** Shows the progress on a terminal, and on Ctrl-C says how to get the job back. */
export function followOrchestration(): { onProgress?: (progress: Dict) => void; close?: () => void } {
  const view = LiveView.open();
  const step = view && followRun((standing) => view.update('', standing));
  let jid: string | undefined;
  process.once('SIGINT', () => {
    view?.close();
    const hints = jid
      ? [
          `To see its result once it has ended: salt-run jobs.lookup_jid ${jid}`,
          `To end it: salt-run state.soft_kill ${jid}`,
        ]
      : ["To find it once it has ended: salt-run jobs.list_jobs search_function='runner.state.*'"];
    process.stderr.write(['', 'No longer waiting. The orchestration goes on in the master.', ...hints, ''].join('\n'));
    process.exit(1);
  });
  return {
    onProgress(one) {
      jid = str(one.get('jid') ?? '');
      step?.(one.get('id'), Number(one.get('total')), one.get('entry') as Dict | undefined);
    },
    close: () => view?.close(),
  };
}
