export { isRenderer, pipelineOf, renderPipeline, renderTemplate } from './pipeline.js';
export type * from './types.js';
export * from './yaml/index.js';
export { splitLines } from './jinja/python/text.js';
export { TemplateObject } from './jinja/objects/template-object.js';
export { usesIn, type WrittenCall } from './jinja/uses-in.js';
