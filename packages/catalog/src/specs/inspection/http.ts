import { p } from '../../params.js';
import { defineSpecs } from '../../spec.js';

const url = p.string('An http or https URL.');
const NO_COOKIES = 'send a Cookie header instead';
const NO_RENDERING = 'render the text with slsutil.renderer first';
const options = {
  method: p.string('Such as `POST`.').default('GET'),
  params: p.dict('Added to the query string.').optional(),
  data: p.any('The body: text, or a dict to send as a form.').optional(),
  data_file: p.string('A local file that holds the body.').optional(),
  header_dict: p.dict('Headers by name.').optional(),
  header_list: p.strings('Headers as `Name: value`.').optional(),
  username: p.string('For basic authentication.').optional(),
  password: p.string('For basic authentication.').optional(),
  decode: p.bool('Parse the answer into `dict`.').default(false),
  decode_type: p.choice(['auto', 'json', 'yaml', 'plain'], 'How to parse it; `auto` goes by its type.').default('auto'),
  decode_body: p.bool('False gives the body as bytes.').default(true),
  status: p.bool('Give `status` too.').default(false),
  headers: p.bool('Give `headers` too.').default(false),
  text: p.bool('Give the body as `text` too.').default(false),
  text_out: p.string('A local file to write the body to.').optional(),
  raise_error: p.bool('Give `error` for a status other than success.').default(true),
  verify_ssl: p.bool("Check the server's certificate; by default the `verify_ssl` option, or True.").optional(),
  ca_bundle: p.string('A file of authorities to trust.').optional(),
  agent: p.string('The User-Agent header.').optional(),
  opts: p.dict("Options that override the minion's, such as `http_request_timeout`.").optional(),
  test: p.bool('Send nothing, or only to `test_url`.').default(false),
  test_url: p.string('Where to send the request when `test` is set.').optional(),
  backend: p.choice(['tornado', 'requests', 'urllib2'], 'One client serves all three names.').optional(),
  header_file: p.unsupported('use header_dict or header_list'),
  cert: p.unsupported('client certificates are not supported'),
  cookies: p.unsupported(NO_COOKIES),
  persist_session: p.unsupported(NO_COOKIES, false),
  data_render: p.unsupported(NO_RENDERING, false),
  header_render: p.unsupported(NO_RENDERING, false),
  formdata: p.unsupported('multipart forms are not supported', false),
  stream: p.unsupported('use cp.get_url for a large file', false),
};

const { status: _status, text: _text, test: _test, ...requestOptions } = options;
const expectation = {
  name: url,
  match: p.string('What the body must hold.').optional(),
  match_type: p.choice(['string', 'pcre'], 'Whether `match` is text or a regular expression.').default('string'),
  status: p.any('What the status must be.').optional(),
  status_type: p.choice(['string', 'pcre', 'list'], 'Whether `status` is one, a pattern or a list.').default('string'),
};
const request_interval = p.number('Seconds between requests.').default(0.25);

export const httpStateSpecs = defineSpecs('http', {
  query: {
    doc: 'Make an HTTP request, and fail unless the answer is as expected.',
    params: {
      ...expectation,
      wait_for: p.number('Seconds for which to repeat a request that fails.').optional(),
      request_interval,
      ...requestOptions,
    },
  },
  wait_for_successful_query: {
    doc: 'Repeat an HTTP request until the answer is as expected.',
    params: {
      ...expectation,
      wait_for: p.number('Seconds after which to fail.').default(300),
      request_interval,
      ...requestOptions,
    },
  },
});

export default defineSpecs('http', {
  query: { doc: 'Make an HTTP request.', params: { url, ...options } },
  wait_for_successful_query: {
    doc: 'Repeat an HTTP request until it succeeds.',
    params: {
      url,
      wait_for: p.number('Seconds after which to give the last answer.').default(300),
      request_interval,
      ...options,
    },
  },
});
