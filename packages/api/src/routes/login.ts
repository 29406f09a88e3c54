import { type Data, equals, type Value } from '@salt-ts/core/internal';
import type { Login } from '@salt-ts/client/internal';
import { COOKIE, type Exchange, LOGIN_BODY_BYTES } from '../exchange.js';
import { chunksOf, credentialsIn } from '../lowstate.js';
import type { Route } from './route.js';

async function newToken(exchange: Exchange): Promise<Login> {
  const [chunk] = chunksOf(await exchange.body(LOGIN_BODY_BYTES));
  return (await exchange.byPassword({ ...credentialsIn(chunk), makeToken: true })).login;
}

function setCookie({ api: { settings }, response }: Exchange, value: string, seconds: number): void {
  const scope = `Path=/${settings.prefix.map(encodeURIComponent).join('/')}; HttpOnly; SameSite=Strict`;
  response.setHeader('Set-Cookie', `${COOKIE}=${value}; Max-Age=${seconds}; ${scope}${settings.tls ? '; Secure' : ''}`);
}

/** As Salt lists them: the plain names sorted, each once, and then the rest. */
function tidy(perms: readonly Value[]): Data {
  const distinct = perms.filter((one, index) => perms.findIndex((other) => equals(one, other)) === index);
  return [
    ...distinct.filter((one) => typeof one === 'string').sort(),
    ...distinct.filter((one) => typeof one !== 'string'),
  ];
}

export const login: Route = {
  GET: (exchange) => exchange.send({ status: null, return: 'Please log in' }),
  async POST(exchange) {
    const { token = '', start = 0, expire = 0, name, eauth, perms } = await newToken(exchange);
    setCookie(exchange, token, Math.ceil(expire - start));
    exchange.response.setHeader('X-Auth-Token', token);
    exchange.send({ return: [{ token, expire, start, user: name, eauth, perms: tidy(perms) }] });
  },
};

export const token: Route = {
  async POST(exchange) {
    const { token: made, start, expire, name, eauth } = await newToken(exchange);
    exchange.send([{ start, expire, name, eauth, token: made }]);
  },
};

export const logout: Route = {
  async POST(exchange) {
    await (await exchange.byToken()).client.ask('auth.logout', {});
    setCookie(exchange, '', 0);
    exchange.send({ return: 'Your token has been cleared' });
  },
};
