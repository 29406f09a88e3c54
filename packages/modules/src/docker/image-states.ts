import { createReadStream } from 'node:fs';
import {
  type Args,
  dockerImageStateSpecs,
  implementStates,
  pending,
  type Phases,
  refused,
  settled,
  type StateContext,
} from '@salt-ts/catalog/internal';
import { fetchSource } from '../host/fetch-source.js';
import { textPairs } from '../host/variables.js';
import { buildContext } from './build-context.js';
import { onEngine } from './engine-phases.js';
import { type Engine, type Json, route } from './engine.js';
import { findImage, type Image, pullImage, removeImages, timed, withTag } from './images.js';

type Wanted = Args<typeof dockerImageStateSpecs.present.params>;

async function load(engine: Engine, path: string, reference: string): Promise<Json> {
  const messages = await engine.progress('/images/load', { archive: createReadStream(path), patient: true });
  const loaded = messages.flatMap((one) => /^Loaded image(?: ID)?: (\S+)/.exec(one['stream'] ?? '')?.[1] ?? []);
  const [only] = loaded;
  if (only !== undefined && loaded.length === 1 && only !== reference) {
    const colon = reference.lastIndexOf(':');
    const query = { repo: reference.slice(0, colon), tag: reference.slice(colon + 1) };
    await engine.bytes('POST', route`/images/${only}/tag`, { query });
  }
  return { Path: path };
}

async function obtain(context: StateContext, engine: Engine, args: Wanted, reference: string): Promise<Json> {
  const { build, dockerfile, load: source } = args;
  if (source)
    return timed(async () =>
      load(engine, await fetchSource(context, source, args.saltenv ?? context.saltenv), reference),
    );
  if (!build) return pullImage(context, engine, reference);
  return timed(async () => {
    const query = { t: reference, dockerfile, buildargs: JSON.stringify(textPairs('buildargs', args.buildargs)) };
    await engine.progress('/build', { query, archive: await buildContext(build, dockerfile), patient: true });
    return {};
  });
}

function present(isTriggered: boolean): Phases<Wanted> {
  return onEngine<Wanted, Image | undefined, Image | undefined>({
    inspect: (engine, { name, tag }) => findImage(engine, withTag(name, tag)),
    plan({ name, tag, force, build, load: source }, found) {
      if (build && source) return refused('Give only one of "build" and "load"');
      if (found && !force && !isTriggered) return settled(`The image ${withTag(name, tag)} is there`);
      return pending(
        found,
        `The image ${withTag(name, tag)} would be ${build ? 'built' : source ? 'loaded' : 'pulled'}`,
      );
    },
    async apply(engine, args, old, context) {
      const reference = withTag(args.name, args.tag);
      const report = await obtain(context, engine, args, reference);
      const image = await findImage(engine, reference);
      if (!image) return { result: false, comment: `The engine still has no image ${reference}` };
      if (image.Id === old?.Id) return { result: true, comment: `The image ${reference} is up to date` };
      const identity = args.build || args.load ? { Id: image.Id, Image: reference } : {};
      return { result: true, comment: `The image ${reference} is new`, changes: { ...report, ...identity } };
    },
  });
}

export default implementStates(dockerImageStateSpecs, {
  present: { ...present(false), onWatch: present(true) },
  absent: onEngine({
    async inspect(engine, { name, images = [name] }) {
      const found = await Promise.all(images.map((one) => findImage(engine, withTag(one))));
      return images.filter((_, index) => found[index]).map((one) => withTag(one));
    },
    plan: (_args, found) =>
      found.length > 0
        ? pending(found, `These would be removed: ${found.join(', ')}`)
        : settled('There is no such image'),
    async apply(engine, { force }, names: string[]) {
      return {
        result: true,
        comment: `Removed ${names.join(', ')}`,
        changes: await removeImages(engine, names, force),
      };
    },
  }),
});
