export { layeredFileClient } from './layered-client.js';
export { isInside, isSafePath, joinUnder } from './paths.js';
export { Place } from './place.js';
export { rootsFileClient } from './roots-client.js';
export { ANY_ENVIRONMENT, foldersOf, hasGlob, readRoots, type Roots } from './roots.js';
export { resolveRelative, type SlsFile, slsNames, SlsTree } from './sls-tree.js';
export { readTopFile, type TopEntry, type TopItem, type TopSection } from './top-file.js';
export { matchEntry } from './top-match.js';
export { parseSaltUrl, type SaltUrl } from './url.js';
