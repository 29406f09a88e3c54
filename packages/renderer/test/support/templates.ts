import { type Data, dict, type Diagnostic, diagnosticsOf, placeOf, SaltError } from '@salt-ts/core/internal';
import { renderTemplate } from '../../src/pipeline.js';
import type { RenderOptions, TemplatePlace } from '../../src/types.js';

export interface Setup extends Partial<TemplatePlace> {
  readonly files?: Readonly<Record<string, string>>;
  readonly opts?: Readonly<Record<string, Data>>;
}

/** A host with the given files and one function, `test.echo`, which answers later, as real ones do. */
export function optionsFor({ files = {}, opts, ...place }: Setup = {}): RenderOptions {
  const texts = new Map(Object.entries(files));
  return {
    saltenv: 'base',
    ...place,
    opts: dict(opts),
    grains: dict({ os: 'Debian' }),
    pillar: dict({ port: 80 }),
    host: {
      hasFunction: async (name) => name === 'test.echo',
      call: async (name, [first = null]) => {
        if (name !== 'test.echo') throw new SaltError('unknown-function', `the host has no ${name}`);
        return first;
      },
      readTemplate: async (file) => {
        const text = texts.get(file);
        return text === undefined ? undefined : { file, text };
      },
    },
  };
}

export function render(text: string, setup?: Setup): Promise<string> {
  return renderTemplate({ file: 'main', text }, 'jinja', optionsFor(setup));
}

/** The diagnostics of work that must fail, each with its place followed by those of its chain. */
export async function faultsOf(work: Promise<unknown>): Promise<(Diagnostic & { places: string })[]> {
  const diagnostics = await work.then(() => [], diagnosticsOf);
  return diagnostics.map((one) => ({
    ...one,
    places: [one.span ?? [], one.chain ?? []].flat().map(placeOf).join(' '),
  }));
}
