import { defineSpecs, p } from '@salt-ts/catalog/internal';
import { compileGlob, type Dict, messageOf, printableLine } from '@salt-ts/core/internal';
import { dumpJson } from '@salt-ts/renderer/internal';
import { implementRunners } from './runner.js';

const specs = defineSpecs('state', {
  event: {
    doc: "Print the master's events as they happen: the tag, a tab, and the data as JSON.",
    params: {
      tagmatch: p.string('A glob for the tags to show.').default('*'),
      count: p.int('Stop after this many. Negative means never.').default(-1),
      quiet: p.bool('Only wait, and print nothing.').default(false),
      sock_dir: p.unsupported('choose the master with -c'),
      pretty: p.bool('Indent the JSON.').default(false),
      node: p.unsupported('only the master has an event bus', 'master'),
    },
    output: 'quiet',
  },
});

function asJson(data: Dict, pretty: boolean): string {
  try {
    return dumpJson(data, pretty ? { indent: 4, sortKeys: true } : {});
  } catch (error) {
    return JSON.stringify({ _error: messageOf(error) });
  }
}

export default implementRunners(specs, {
  event: ({ master, print, signal }, { tagmatch, count, quiet, pretty }) =>
    new Promise((resolve) => {
      const matches = compileGlob(tagmatch);
      let left = count;
      const stopListening = master.events.listen((tag, data) => {
        if (!matches(tag)) return;
        if (!quiet) print(`${printableLine(tag)}\t${asJson(data, pretty)}`);
        if (--left === 0) finish();
      });
      function finish(): void {
        stopListening();
        signal.removeEventListener('abort', finish);
        resolve(null);
      }
      signal.addEventListener('abort', finish);
      if (signal.aborted || count === 0) finish();
    }),
});
