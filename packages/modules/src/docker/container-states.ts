import { dockerContainerStateSpecs, implementStates, pending, refused, settled } from '@salt-ts/catalog/internal';
import type { Json } from './engine.js';
import { type Container, findContainer, removeContainer, stateOf, stopContainer } from './containers.js';
import { onEngine } from './engine-phases.js';
import { running } from './running.js';

export default implementStates(dockerContainerStateSpecs, {
  running: { ...running(false), onWatch: running(true) },
  stopped: onEngine({
    inspect: (engine, { name, containers = [name] }) =>
      Promise.all(containers.map(async (one) => [one, await findContainer(engine, one)] as const)),
    plan({ error_on_absent, unpause }, found) {
      const [missing] = found.find(([, container]) => !container) ?? [];
      if (missing !== undefined && error_on_absent) return refused(`There is no container ${missing}`);
      const [paused] = found.find(([, container]) => container?.State.Paused) ?? [];
      if (paused !== undefined && !unpause)
        return refused(`The container ${paused} is paused: "unpause" stops it anyway`);
      const live = new Map(found.flatMap(([name, container]) => (container?.State.Running ? [[name, container]] : [])));
      return live.size > 0
        ? pending(live, `These would be stopped: ${[...live.keys()].join(', ')}`)
        : settled('None is running');
    },
    async apply(engine, { shutdown_timeout }, live: Map<string, Container>) {
      const changes: [string, Json][] = [];
      for (const [name, container] of live) {
        await stopContainer(engine, container, shutdown_timeout);
        const state = { old: stateOf(container), new: stateOf(await findContainer(engine, name)) };
        changes.push([name, { result: true, state }]);
      }
      return { result: true, comment: `Stopped ${[...live.keys()].join(', ')}`, changes: Object.fromEntries(changes) };
    },
  }),
  absent: onEngine({
    inspect: (engine, { name }) => findContainer(engine, name),
    plan({ name, force }, found) {
      if (!found) return settled(`There is no container ${name}`);
      if (found.State.Running && !force) return refused(`The container ${name} is running: "force" removes it anyway`);
      return pending(found, `The container ${name} would be removed`);
    },
    async apply(engine, { name, force }, container: Container) {
      const changes = { removed: await removeContainer(engine, container, force) };
      return { result: true, comment: `The container ${name} was removed`, changes };
    },
  }),
});
