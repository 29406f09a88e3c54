import { dict } from '@salt-ts/core/internal';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { maskedHunks } from '../src/diff/lines.js';
import { isSecretName, Secrets } from '../src/diff/secrets.js';

test.each([
  ...'password db_pass rootpw apiKey SECRET_KEY_BASE tokens ssl_key credentials requirepass'
    .split(' ')
    .map((name) => [name, true]),
  ...'password_file key_url PasswordAuthentication public_key keyboard passenger proxy_pass private_ip'
    .split(' ')
    .map((name) => [name, false]),
] as [string, boolean][])('the key %s is secret: %s', (name, secret) => {
  expect(isSecretName(name)).toBe(secret);
});

const pillar = dict({
  db: { password: `it's "é"/x`, pin_secret: 42 },
  on: { token: true },
  blob: 'ENC[abc]',
  port: 80,
  credentials: { user: 'deploy', github: 'ghp-1234' },
  ssl_key: '/etc/a.key',
});

test.each([
  [`raw it's "é"/x.`, 'raw ********.'],
  ['json "it\'s \\"\\u00e9\\"/x"', 'json "********"'],
  ['url it%27s%20%22%C3%A9%22/x', 'url ********'],
  [`base64 ${Buffer.from(`it's "é"/x`).toString('base64')}`, 'base64 ********'],
  ['42 but not 8420, True or 80', '******** but not 8420, True or 80'],
  ['export API_TOKEN="unknown"\r\nport = 1', 'export API_TOKEN=********\r\nport = 1'],
  ['deploy ghp-1234 /etc/a.key', 'deploy ******** /etc/a.key'],
  ['- password: {{ pillar.x }}', '- password: {{ pillar.x }}'],
  ['amqp://me:unknown@host/', 'amqp://me:********@host/'],
  ['root:$6$salt$abcdefghijkl:1', 'root:********:1'],
  [
    '-----BEGIN RSA PRIVATE KEY-----\n  abc\n-----END RSA PRIVATE KEY-----',
    '-----BEGIN RSA PRIVATE KEY-----\n  ********\n-----END RSA PRIVATE KEY-----',
  ],
])('masks %j', (text, masked) => {
  expect(new Secrets().learn(pillar).mask(text)).toBe(masked);
});

test('a diff shows no line of a secret, and keeps its shape', () => {
  const line = fc.stringMatching(/^[A-Z][ -~]{5,12}[A-Z]$/);
  const text = fc.array(fc.constantFrom('a\n', 'b\n', '\n', 'x = @\n', '@', '\r\n'), { maxLength: 20 });
  const property = fc.property(fc.array(line, { minLength: 1, maxLength: 3 }), text, text, (lines, before, after) => {
    const secret = lines.join('\n');
    const [was = '', now = ''] = [before, after].map((parts) => parts.join('').replaceAll('@', () => secret));
    const secrets = new Secrets().learn(dict({ secret }));
    const masked = maskedHunks(was, now, (one) => secrets.mask(one));
    const marks = (diff: string) => diff.split('\n').map((one) => one[0]);
    expect(marks(masked)).toEqual(marks(maskedHunks(was, now, (one) => one)));
    for (const one of lines) expect(masked).not.toContain(one);
  });
  fc.assert(property, { seed: 5, numRuns: 200 });
});
