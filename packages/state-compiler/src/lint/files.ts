import type { Diagnostic } from '@salt-ts/core/internal';
import type { Rendered } from '@salt-ts/renderer/internal';
import { isNameable } from './inventory.js';
import { startOf, warning } from './notes.js';
import { retypedValues } from './retyped.js';
import type { Survey } from './survey.js';
import { textFaults } from './text-rules.js';

/** Looks at the text of every SLS, and of each file that one of them read. */
export async function checkFiles(survey: Survey): Promise<void> {
  const { states, pillar, findings, project } = survey;
  const isOn = (code: string): boolean => findings.levelOf(code) !== 'off';
  for (const side of [states, pillar]) {
    for (const source of new Set([...side.tops, ...side.sls.map((file) => file.source), ...side.read])) {
      const isSls = source.file.endsWith('.sls') || source.file === project.pillarExample?.file;
      const isPython = /^#!\s*py/.test(source.text);
      const isData = isSls || (/\.ya?ml$/.test(source.file) && !survey.copied.has(source.file));
      if (isPython || (!/\.(?:sls|example|jinja2?|j2|ya?ml)$/.test(source.file) && !survey.copied.has(source.file)))
        continue;
      findings.add(textFaults(source, isSls, isOn), survey.root);
      if (isData) findings.add(retypedValues(source, isSls && side === states), survey.root);
    }
    for (const file of side.sls.filter((one) => !isNameable(one) && !side.read.has(one.source))) {
      const message = `no name leads to ${file.path}, since a dot in a name stands for a folder`;
      findings.add([warning('dotted-sls-name', message, undefined, 'rename it')], startOf(file.source));
    }
  }
  for (const { tree } of survey.examiners) {
    for (const result of await Promise.allSettled(tree.renders.values())) {
      if (result.status === 'fulfilled') findings.add(retypedByTemplate(result.value), survey.root);
    }
  }
}

/** `version: {{ version }}` loses the quotes that kept `'1.10'` text. */
function retypedByTemplate({ parsed }: Rendered): Diagnostic[] {
  return (parsed ? retypedValues(parsed.source, true) : []).map((one) => ({
    ...one,
    span: one.span && parsed?.originOf(one.span),
  }));
}
