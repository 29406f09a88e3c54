import { fileStateSpecs, implementStates } from '@salt-ts/catalog/internal';
import { accumulated } from './accumulated.js';
import * as appending from './append.js';
import * as caching from './cached.js';
import * as copying from './copy.js';
import { directory } from './directory.js';
import { blockreplace, comment, keyvalue, line, replace, uncomment } from './edit.js';
import * as links from './links.js';
import { managed } from './managed.js';
import { patch } from './patch.js';
import { absent, exists, missing, mknod, touch } from './presence.js';
import { recurse } from './recurse.js';
import * as serializing from './serialize.js';
import { pruned, tidied } from './tidy.js';

export default implementStates(fileStateSpecs, {
  ...appending,
  ...caching,
  ...copying,
  ...links,
  ...serializing,
  absent,
  accumulated,
  blockreplace,
  comment,
  directory,
  exists,
  keyvalue,
  line,
  managed,
  missing,
  mknod,
  patch,
  pruned,
  recurse,
  replace,
  tidied,
  touch,
  uncomment,
});
