import { implementStates, stateconfStateSpecs } from '@salt-ts/catalog/internal';
import { idle } from '../state/reporting.js';

export default implementStates(stateconfStateSpecs, { set: idle, context: idle });
