import { dict, messageOf, str } from '@salt-ts/core/internal';
import { httpRequest } from '@salt-ts/modules/internal';
import { type Attempt, json, Rejected, type Returner } from '../returner.js';

const defaults = dict({ verify_ssl: true });
/** Statuses that blame the body. Any other failure may pass, or be put right at the server. */
const REJECTIONS = new Set([400, 409, 413, 415, 422]);

export default {
  results: { defaults, oneAtATime: true, send: ([result], attempt) => post(json(result), attempt) },
  events: { defaults, send: (events, attempt) => post(json([...events]), attempt) },
} satisfies Returner;

async function post(body: string, { settings, opts }: Attempt): Promise<void> {
  const url = settings.text('url');
  if (!/^https?:/i.test(url) || !URL.canParse(url)) throw settings.invalid('url', 'must be an http or https URL');
  // A hook's path is often its secret.
  const { origin } = new URL(url);
  const headers = [...settings.dict('headers')].map(([name, value]) => [str(name), str(value)] as const);
  const response = await httpRequest(url, {
    opts,
    method: 'POST',
    body,
    headers: [['content-type', 'application/json'], ...headers],
    username: settings.optionalText('username'),
    password: settings.optionalText('password'),
    verifyTls: settings.flag('verify_ssl'),
    caBundle: settings.optionalText('ca_bundle'),
    timeout: 20,
    // Following one could turn the POST into a GET, which would succeed without the body.
    followRedirects: false,
  }).catch((error: unknown) => {
    throw new Error(messageOf(error).replace(/^cannot fetch .*?: /, () => `cannot post to ${origin}: `));
  });
  response.close();
  if (response.status < 300) return;
  const message = `${origin} answered with status ${response.status}`;
  throw REJECTIONS.has(response.status) ? new Rejected(message) : new Error(message);
}
