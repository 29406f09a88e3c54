import { type Context, type FunctionDefinition, hostlessFunctions, p, Registry } from '@salt-ts/catalog/internal';
import { deepCopy, type Diagnostic, type Dict, type Span, type Value } from '@salt-ts/core/internal';
import { parseSaltUrl } from '@salt-ts/fileserver/internal';
import { answers, type Fixture } from './fixtures.js';
import type { KnownNames } from './names.js';
import type { StandIn } from './stand-ins.js';

const ANY_ARGUMENTS = { args: p.rest('Any values.'), kwargs: p.keywords('Any keywords.') };

/** Hostless, but a template could stall a check with it. */
const NEVER_RUN = new Set(['test.sleep', 'test.rand_sleep']);

/** What a template can call offline. Any function but the hostless ones is answered by a fixture or a stand-in. */
export class OfflineFunctions extends Registry<FunctionDefinition> {
  /** A warning for each call that got a stand-in. */
  readonly unanswered: Diagnostic[] = [];

  constructor(
    private readonly known: KnownNames,
    private readonly fixtures: readonly Fixture[],
    private readonly standIn: StandIn,
  ) {
    super([hostlessFunctions]);
  }

  override async find(name: string): Promise<FunctionDefinition | undefined> {
    const fixtures = this.fixtures.filter((fixture) => fixture.name === name);
    const hostless = NEVER_RUN.has(name) ? undefined : await super.find(name);
    if (fixtures.length === 0 && (hostless || !(await this.known.has(name)))) return hostless;
    return {
      spec: { name, doc: 'Answered without a host.', params: ANY_ARGUMENTS },
      run: async (context, given) => {
        const [args, kwargs] = [given['args'] as Value[], given['kwargs'] as Dict];
        const fixture = fixtures.find((one) => answers(one, args, kwargs));
        if (fixture) return deepCopy(fixture.returns);
        return (await servedText(context, name, args)) ?? this.#guess(name, args, context.site);
      },
    };
  }

  /** With Salt's and the tree's own, so that a misspelling of one gets its suggestion. */
  override async names(module?: string): Promise<string[]> {
    return module === undefined ? super.names() : (await this.known.within(module)).sort();
  }

  #guess(name: string, args: readonly Value[], span: Span | undefined): Value {
    const message = `${name} needs a host, so a stand-in takes the place of its answer`;
    const help = 'give the answer in a fixtures file';
    this.unanswered.push({ severity: 'warning', code: 'host-call', message, span, help });
    return this.standIn(name, args);
  }
}

/** A `salt://` file is part of the tree, so reading one needs no host. */
async function servedText({ files }: Context, name: string, [url]: readonly Value[]): Promise<string | undefined> {
  const place = name === 'cp.get_file_str' && typeof url === 'string' ? parseSaltUrl(url, 'base') : undefined;
  return place && (await files.readSource(place.path, place.saltenv))?.text;
}
