export { isRenderer, renderPipeline, renderTemplate } from './pipeline.js';
export type * from './types.js';
export * from './yaml/index.js';
export { splitLines } from './jinja/python/text.js';
export { TemplateObject } from './jinja/objects/template-object.js';
export { callsIn } from './jinja/calls-in.js';
