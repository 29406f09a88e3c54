import {
  type Args,
  httpStateSpecs as specs,
  implementStates,
  pending,
  type Phases,
  phases,
  refused,
} from '@salt-ts/catalog/internal';
import { compileRegex, type Dict, repr, str } from '@salt-ts/core/internal';
import { redactUrl } from '../host/http-client.js';
import { queryUntil } from './http.js';

type Query = Args<typeof specs.query.params>;

/** How an answer falls short. */
function faultsOf({ match, match_type, status, status_type }: Query, answer: Dict): string[] {
  const [text, code] = [str(answer.get('text') ?? ''), str(answer.get('status') ?? '')];
  const finds = (pattern: string, within: string): boolean => compileRegex(pattern).search(within) !== null;
  const faults: string[] = [];
  if (match !== undefined && !(match_type === 'pcre' ? finds(match, text) : text.includes(match)))
    faults.push(`The body does not have ${repr(match)}`);
  if (status !== undefined) {
    const wanted = (status_type === 'list' ? [status].flat() : [status]).map(str);
    if (!wanted.some((one) => (status_type === 'pcre' ? finds(one, code) : one === code)))
      faults.push(`The status is ${code}, not ${wanted.join(' or ')}`);
  }
  return faults.length > 0 && answer.has('error') ? [str(answer.get('error') ?? ''), ...faults] : faults;
}

/** A request may change something at the other end, so a dry run sends none. */
function querying(willDo: (args: Query, answer: Dict) => boolean): Phases<Query> {
  return phases<Query, undefined, undefined>({
    inspect: () => undefined,
    plan: ({ name, match, status }) =>
      match === undefined && status === undefined
        ? refused('Give "match" or "status", to say what is expected')
        : pending(undefined, `${redactUrl(name)} would be asked`),
    async apply(context, args) {
      const request = { ...args, url: args.name, wait_for: args.wait_for ?? 0, status: true, text: true, test: false };
      const data = await queryUntil(context, request, (answer) => willDo(args, answer));
      const faults = faultsOf(args, data);
      return {
        result: faults.length === 0,
        comment: faults.join('\n') || 'The answer is as expected',
        extra: { data },
      };
    },
  });
}

export default implementStates(specs, {
  query: querying((_args, answer) => !answer.has('error')),
  wait_for_successful_query: querying((args, answer) => faultsOf(args, answer).length === 0),
});
