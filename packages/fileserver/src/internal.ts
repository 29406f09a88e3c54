export { layeredFileClient } from './layered-client.js';
export { isSafePath, joinUnder } from './paths.js';
export { rootsFileClient } from './roots-client.js';
export { ANY_ENVIRONMENT, foldersOf, hasGlob, readRoots, type Roots } from './roots.js';
export { resolveRelative, type SlsFile, slsNames, SlsTree } from './sls-tree.js';
export { readTopFiles, type Top, type TopEntry, type TopItem } from './top-file.js';
export { matchEntry } from './top-match.js';
export { parseSaltUrl, type SaltUrl } from './url.js';
