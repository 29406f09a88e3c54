import { connect } from 'node:net';
import { json } from 'node:stream/consumers';
import { implementFunctions, uwsgiFunctionSpecs } from '@salt-ts/catalog/internal';
import { messageOf, type Plain, SaltError } from '@salt-ts/core/internal';

const PATIENCE_SECONDS = 30;

export default implementFunctions(uwsgiFunctionSpecs, {
  async stats(_context, { socket: address }) {
    const [, host, port] = /^\[?([^/]*?)\]?:(\d+)$/.exec(address) ?? [];
    // uWSGI writes an abstract socket with a leading @.
    const socket = connect(
      port ? { host: host || '127.0.0.1', port: Number(port) } : { path: address.replace(/^@/, '\0') },
    );
    socket.setTimeout(PATIENCE_SECONDS * 1000, () =>
      socket.destroy(new Error(`silent for ${PATIENCE_SECONDS} seconds`)),
    );
    try {
      return (await json(socket)) as Plain;
    } catch (error) {
      throw new SaltError('no-stats', `cannot read uWSGI's stats from ${address}: ${messageOf(error)}`, {
        help: 'name the address of its --stats option, without --stats-http',
      });
    }
  },
});
