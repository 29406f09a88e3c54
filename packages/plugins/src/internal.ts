export { plainObject, type Plugged, pluggedIn, surroundingsOf } from './configured.js';
export type * from './index.js';
export { runSourceFile, SOURCE_FILE } from './source-file.js';
