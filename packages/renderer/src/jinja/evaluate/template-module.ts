import { type MaybePromise, repr, str, type Value } from '@salt-ts/core/internal';
import { TemplateObject } from '../objects/template-object.js';
import { after } from './flow.js';
import { Frame, type LoadedTemplate, type Scope, type Unit } from './frame.js';
import { Output } from './output.js';
import type { Rendering } from './rendering.js';

/** A template that has run: its output, and the variables and macros that it exports. */
export class TemplateModule extends TemplateObject {
  readonly typeName = 'TemplateModule';

  constructor(
    private readonly unit: Unit,
    readonly output: Output,
  ) {
    super();
  }

  override attribute(name: string): Value | undefined {
    return name.startsWith('_') || this.unit.imported.has(name) ? undefined : this.unit.top.variables.get(name);
  }

  override attributeNames(): string[] {
    return Array.from(this.unit.top.variables.keys(), str).filter((name) => this.attribute(name) !== undefined);
  }

  override str(): string {
    return this.output.text;
  }

  repr(): string {
    return `<TemplateModule ${repr(this.output.source.file)}>`;
  }
}

/** Runs a template, and then each that it extends, with the variables of `scope` in sight. */
export function runTemplate(loaded: LoadedTemplate, scope: Scope, rendering: Rendering): MaybePromise<TemplateModule> {
  const top = { variables: new Map(), parent: scope };
  const unit: Unit = { rendering, lineage: [loaded], top, imported: new Set() };
  return after(runGeneration(loaded, unit), (output) => {
    if (rendering.claims) output.marks(rendering.claims);
    return new TemplateModule(unit, output);
  });
}

function runGeneration({ source, template }: LoadedTemplate, unit: Unit): MaybePromise<Output> {
  const { rendering, lineage, top } = unit;
  const output = new Output(source);
  const generations = lineage.length;
  return after(template.run(new Frame(unit, top.parent, output, top.variables)), () => {
    const parent = lineage[generations];
    const { extension } = unit;
    if (!parent || !extension) return output;
    rendering.at = extension.place;
    return after(
      rendering.within(parent.source, () => runGeneration(parent, unit)),
      (inherited) => {
        output.embed(inherited, extension.place);
        return output;
      },
    );
  });
}
