import { defineSpecs } from '../../spec.js';
import { contentStates } from './file-content-states.js';
import { editStates } from './file-edit-states.js';
import { pathStates } from './file-path-states.js';

export default defineSpecs('file', { ...contentStates, ...pathStates, ...editStates });
