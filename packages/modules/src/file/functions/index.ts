import { fileFunctionSpecs, implementFunctions } from '@salt-ts/catalog/internal';
import { backupFunctions } from './backups.js';
import { contentFunctions } from './content.js';
import { editFunctions } from './edit.js';
import { find } from './find.js';
import { metadataFunctions } from './metadata.js';
import { pathFunctions } from './paths.js';

export default implementFunctions(fileFunctionSpecs, {
  ...backupFunctions,
  ...contentFunctions,
  ...editFunctions,
  ...metadataFunctions,
  ...pathFunctions,
  find,
});
