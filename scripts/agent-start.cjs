// Starts the salt-ssh agent on a host, from the pack of chunks that the first argument names.
const { openSync, readSync } = require('node:fs');
const { load, source } = require('./chunk-loader.cjs');

const pack = openSync(process.argv[2], 'r');

function bytesAt(offset, length) {
  const bytes = Buffer.allocUnsafe(length);
  readSync(pack, bytes, 0, length, offset);
  return bytes;
}

const indexLength = bytesAt(0, 4).readUInt32BE();
const index = JSON.parse(bytesAt(4, indexLength));

source.has = (name) => Object.hasOwn(index, name);
source.read = (name, encoding) => {
  const bytes = bytesAt(4 + indexLength + index[name][0], index[name][1]);
  return encoding ? bytes.toString(encoding) : bytes;
};
load('./salt-ssh-agent.js');
