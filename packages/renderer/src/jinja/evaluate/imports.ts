import { didYouMean, type MaybePromise } from '@salt-ts/core/internal';
import type { Reference, StatementOf } from '../syntax/nodes.js';
import type { Compilation } from './compilation.js';
import { loadData } from './data.js';
import { compileExpression, using } from './expressions.js';
import { after } from './flow.js';
import type { Evaluator, Frame, LoadedTemplate, Step } from './frame.js';
import { findTemplate, requireTemplate } from './loader.js';
import { runTemplate, type TemplateModule } from './template-module.js';

export function compileInclude(node: StatementOf<'Include'>, compilation: Compilation): Step {
  const load = node.ignoreMissing ? findTemplate : requireTemplate;
  return using(node.template, compileExpression(node.template, compilation), (name, frame) =>
    after(load(name, frame.rendering), (loaded) => {
      if (!loaded) return undefined;
      return after(moduleOf(loaded, node, frame), (module) => frame.output.embed(module.output, node.template));
    }),
  );
}

export function compileImport(node: StatementOf<'Import'>, compilation: Compilation): Step {
  const { alias, format } = node;
  return using(node.template, compileModule(node, compilation), (module, frame) => {
    frame.assign(alias, format ? loadData(format, module.output, frame.rendering) : module, !format);
    return undefined;
  });
}

export function compileFromImport(node: StatementOf<'FromImport'>, compilation: Compilation): Step {
  return using(node.template, compileModule(node, compilation), (module, frame) => {
    for (const [place, alias] of node.names) {
      const { name } = place;
      frame.rendering.at = place;
      const value = module.attribute(name);
      const complain = () => ({
        message: `${module.output.source.file} does not export "${name}"`,
        help: didYouMean(name, module.attributeNames()),
      });
      frame.assign(alias, value === undefined ? frame.rendering.missing(complain) : value, true);
    }
    return undefined;
  });
}

function compileModule(node: Reference, compilation: Compilation): Evaluator<TemplateModule> {
  return using(node.template, compileExpression(node.template, compilation), (name, frame) =>
    after(requireTemplate(name, frame.rendering), (loaded) => moduleOf(loaded, node, frame)),
  );
}

function moduleOf(loaded: LoadedTemplate, { withContext }: Reference, frame: Frame): MaybePromise<TemplateModule> {
  const { rendering } = frame;
  const known = withContext ? undefined : rendering.modules.get(loaded);
  if (known) return known;
  const scope = withContext ? frame.snapshot() : rendering.globals;
  return after(
    rendering.within(loaded.source, () => runTemplate(loaded, scope, rendering)),
    (module) => {
      if (!withContext) rendering.modules.set(loaded, module);
      return module;
    },
  );
}
