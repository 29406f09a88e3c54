export { RULE_LEVELS } from './config-file.js';
export { PROJECT_FLAGS, projectFromFlags } from './flags.js';
export { OfflineMinion } from './minion.js';
export { openProject } from './project.js';
export type { MinionSettings, Project, ProjectSettings } from './types.js';
export { KnownNames } from './names.js';
