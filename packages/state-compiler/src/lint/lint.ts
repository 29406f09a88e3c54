import type { Project } from '../offline/types.js';
import { checkFiles } from './files.js';
import type { Finding } from './findings.js';
import { checkHighstates } from './highstates.js';
import { checkLoosePillar, checkLooseStates } from './loose.js';
import { checkRuleNames } from './rules.js';
import { Survey } from './survey.js';

/** Checks the top files, each highstate, the SLS that no highstate holds, and then the text of every file. */
export async function lintProject(project: Project): Promise<Finding[]> {
  checkRuleNames(project.rules?.keys() ?? []);
  const survey = await Survey.of(project);
  await checkHighstates(survey);
  await checkLooseStates(survey);
  await checkLoosePillar(survey);
  await checkFiles(survey);
  return survey.conclude();
}
