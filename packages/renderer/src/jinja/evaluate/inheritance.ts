import { type Dict, type MaybePromise, repr, SaltError, type Value } from '@salt-ts/core/internal';
import { TemplateObject } from '../objects/template-object.js';
import { typeError } from '../python/arguments.js';
import { type Block, type StatementOf, syntaxError } from '../syntax/nodes.js';
import type { Compilation } from './compilation.js';
import { compileExpression, using } from './expressions.js';
import { after } from './flow.js';
import { Frame, type Scope, type Step, type Unit } from './frame.js';
import { requireTemplate } from './loader.js';
import { captureText } from './macros.js';
import { Output } from './output.js';

export function compileExtends(node: StatementOf<'Extends'>, compilation: Compilation): Step {
  return using(node.template, compileExpression(node.template, compilation), (name, frame) => {
    const { unit } = frame;
    if (frame.variables !== unit.top.variables) {
      throw new SaltError('template-syntax', '"extends" cannot be inside a loop, macro or block');
    }
    if (frame.output === unit.extension?.discarded) {
      throw new SaltError('template-syntax', 'a template can extend only one other');
    }
    return after(requireTemplate(name, frame.rendering), (parent) => {
      unit.lineage.push(parent);
      frame.output = new Output(frame.output.source);
      unit.extension = { place: node.template, discarded: frame.output };
      return undefined;
    });
  });
}

export function compileBlock(node: Block, compilation: Compilation): Step {
  const { name, required } = node;
  const run = compilation.compileBody(node.body, { ...compilation, inLoop: false });
  if (compilation.blocks.has(name)) throw syntaxError(compilation.source, node, `the block "${name}" is defined twice`);
  compilation.blocks.set(name, { run, required });
  return (frame) => {
    const { unit, rendering, output } = frame;
    if (output === unit.extension?.discarded) return undefined;
    rendering.at = node;
    return after(new BlockReference(name, unit, node.scoped ? frame : unit.top, 0).call([], undefined, frame), () => {
      if (rendering.captured) output.embed(rendering.captured, node);
      return undefined;
    });
  };
}

/** One definition of a block. Level 0 is that of the youngest template, and `super` is the next level. */
class BlockReference extends TemplateObject {
  readonly typeName = 'BlockReference';

  constructor(
    private readonly name: string,
    private readonly unit: Unit,
    private readonly scope: Scope,
    private readonly level: number,
  ) {
    super();
  }

  override call(args: Value[], kwargs: Dict | undefined, frame: Frame): MaybePromise<Value> {
    const { name, unit, level } = this;
    const owner = unit.lineage.filter(({ template }) => template.blocks.has(name))[level];
    const block = owner?.template.blocks.get(name);
    if (!owner || !block) throw new SaltError('undefined', `no parent template has a block "${name}"`);
    if (args.length > 0 || kwargs?.size) throw typeError('a block takes no arguments');
    if (block.required && level === 0) throw new SaltError('undefined', `the required block "${name}" is not filled`);
    const home = new Frame(unit, this.scope, frame.output, new Map([['super', this.#parent()]]));
    return captureText(home, owner.source, block.run);
  }

  #parent(): BlockReference {
    return new BlockReference(this.name, this.unit, this.scope, this.level + 1);
  }

  override attribute(name: string): Value | undefined {
    return name === 'super' ? this.#parent() : undefined;
  }

  repr(): string {
    return `<BlockReference ${repr(this.name)}>`;
  }
}

/** `self`, whose attributes are the template's blocks. */
export class TemplateReference extends TemplateObject {
  readonly typeName = 'TemplateReference';

  constructor(private readonly unit: Unit) {
    super();
  }

  override attribute(name: string): Value | undefined {
    const known = this.unit.lineage.some(({ template }) => template.blocks.has(name));
    return known ? new BlockReference(name, this.unit, this.unit.top, 0) : undefined;
  }

  repr(): string {
    return '<TemplateReference>';
  }
}
