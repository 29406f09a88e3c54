import { closeSync, openSync, readSync, statSync } from 'node:fs';
import { compileRegex, str } from '@salt-ts/core/internal';
import { badBeacon, type Beacon, mappingOf } from '../beacon.js';

const BYTES_PER_POLL = 1 << 20;

function readAt(file: string, offset: number, length: number): Buffer {
  const fd = openSync(file, 'r');
  try {
    const buffer = Buffer.allocUnsafe(length);
    return buffer.subarray(0, readSync(fd, buffer, 0, length, offset));
  } finally {
    closeSync(fd);
  }
}

/** Fires for each new line that a tag's regex matches. A rotated or truncated file is read from its start. */
const beacon: Beacon = (settings) => {
  const file = mappingOf(settings, 'the log beacon', ['file', 'tags']).get('file');
  if (typeof file !== 'string') throw badBeacon('the log beacon needs a file');
  const tags = [...mappingOf(settings.get('tags'), 'tags')].map(([tag, rule]) => ({
    tag,
    pattern: compileRegex(str(mappingOf(rule, `the tag ${str(tag)}`, ['regex']).get('regex') ?? '(?!)')),
  }));
  let place: { inode: number; offset: number } | undefined;
  return {
    poll() {
      const { ino: inode = 0, size = 0 } = statSync(file, { throwIfNoEntry: false }) ?? {};
      place ??= { inode, offset: size };
      if (place.inode !== inode || size < place.offset) place = { inode, offset: 0 };
      if (size === place.offset) return [];
      const bytes = readAt(file, place.offset, Math.min(size - place.offset, BYTES_PER_POLL));
      // A line that is still being written waits for its end.
      const end = bytes.lastIndexOf(0x0a) + 1 || (bytes.length === BYTES_PER_POLL ? bytes.length : 0);
      place.offset += end;
      const lines = bytes.toString('utf8', 0, end).split(/\r?\n/).filter(Boolean);
      return lines.flatMap((raw) =>
        tags.filter(({ pattern }) => pattern.match(raw)).map(({ tag }) => ({ tag, match: 'yes', raw, error: '' })),
      );
    },
  };
};

export default { beacon };
