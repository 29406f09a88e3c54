// A module of its own, so that a call which renders nothing does not load the renderers.
export { renderPipeline, renderTemplate } from '@salt-ts/renderer/internal';
