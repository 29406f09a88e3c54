import { type Dict, dict, printableLine } from '@salt-ts/core/internal';
import { asJson } from '../content.js';
import type { Exchange } from '../exchange.js';
import type { Route } from './route.js';

/** A reader that falls this far behind is cut off, since events do not wait. */
const MOST_UNSENT_BYTES = 64 * 2 ** 20;
/** Whoever listens to events must not get the sender's token. */
const PRIVATE_HEADERS = new Set(['x-auth-token', 'cookie']);

export const events: Route = {
  isRaw: true,
  async GET(exchange, { query }) {
    const { api, request, response, signal } = exchange;
    // A browser's EventSource cannot send a header.
    const { client } = await exchange.byToken(query.get('token') || query.get('salt_token') || undefined);
    const stream = await client.listen('*', signal);
    response.writeHead(200, { 'Content-Type': 'text/event-stream; charset=utf-8', 'X-Accel-Buffering': 'no' });
    if (request.method === 'HEAD') return void response.end();
    response.write('retry: 400\n');
    api.openStreams += 1;
    try {
      for await (const { tag, data } of stream) {
        if (response.writableLength > MOST_UNSENT_BYTES) return void response.destroy();
        response.write(`tag: ${printableLine(tag)}\ndata: ${asJson(dict({ tag, data }))}\n\n`);
      }
    } finally {
      api.openStreams -= 1;
      response.end();
    }
  },
};

/** With names as CherryPy spells them, since reactors look them up so. */
function headersOf({ request, address }: Exchange): Dict {
  const shown = Object.entries(request.headers).filter(([name]) => !PRIVATE_HEADERS.has(name));
  const titled = (name: string): string => name.replace(/\b[a-z]/g, (letter) => letter.toUpperCase());
  return new Map(shown.map(([name, value]) => [titled(name), String(value)])).set('Remote-Addr', address);
}

export const hook: Route = {
  depth: Infinity,
  async POST(exchange, { rest }) {
    const client = exchange.api.settings.isHookOpen ? await exchange.visit() : (await exchange.byToken()).client;
    const { data: post, text: body } = await exchange.body();
    const data = dict({ body, post, headers: headersOf(exchange) });
    await client.ask('hook.fire', { path: rest.join('/'), data, from: exchange.address });
    exchange.send({ success: true });
  },
};
