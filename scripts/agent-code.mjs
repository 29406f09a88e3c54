// Packs what salt-ssh sends to a host: the agent's chunks as one file, and a script that starts them.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { build } from 'rolldown';
import { write } from './workspace.mjs';

/** Writes the two files into `lib`, and gives the text of the chunk that describes them. */
export async function packAgentCode(lib, chunks) {
  const byName = new Map(chunks.map((chunk) => [chunk.fileName, chunk]));
  const needed = new Set(['salt-ssh-agent.js', ...[...byName.keys()].filter((name) => name.startsWith('vendor-'))]);
  for (const name of needed) {
    const { imports, dynamicImports } = byName.get(name);
    for (const next of [...imports, ...dynamicImports]) if (byName.has(next)) needed.add(next);
  }
  const members = [...needed]
    .flatMap((name) => [name, `${name}.cache`])
    .map((name) => [name, fs.readFileSync(path.join(lib, name))]);
  let offset = 0;
  const index = Buffer.from(
    JSON.stringify(
      Object.fromEntries(members.map(([name, { length }]) => [name, [(offset += length) - length, length]])),
    ),
  );
  const indexLength = Buffer.alloc(4);
  indexLength.writeUInt32BE(index.length);

  const input = path.join(import.meta.dirname, 'agent-start.cjs');
  const { output } = await build({ input, platform: 'node', write: false, output: { format: 'cjs', comments: false } });
  const contents = {
    'agent-start.cjs': Buffer.from(output[0].code),
    'agent.pack': Buffer.concat([indexLength, index, ...members.map(([, bytes]) => bytes)]),
  };
  const files = Object.entries(contents).map(([name, bytes]) => {
    write(path.join(lib, name), bytes);
    return { name, size: bytes.length, sha256: createHash('sha256').update(bytes).digest('hex') };
  });
  return `const { read, isEmbedded } = require('bundle:source');\nmodule.exports = { files: ${JSON.stringify(files)}, read, isEmbedded };`;
}
