import { open } from 'node:fs/promises';
import { dict } from '@salt-ts/core/internal';
import { jsonLines, type Returner, type Sender } from '../returner.js';

const append: Sender = {
  defaults: dict({ filename: '/var/log/salt/events' }),
  async send(records, { settings }) {
    const lines = Buffer.from(jsonLines(records));
    const file = await open(settings.text('filename'), 'a', 0o600);
    try {
      // One write where the disk allows, so that another process's lines cannot land inside ours.
      for (let done = 0; done < lines.length;) done += (await file.write(lines, done)).bytesWritten;
    } finally {
      await file.close();
    }
  },
};

export default { results: append, events: append } satisfies Returner;
