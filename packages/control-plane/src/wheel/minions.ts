import { defineSpecs } from '@salt-ts/catalog/internal';
import { implementRunners } from '../runners/runner.js';

const specs = defineSpecs('minions', { connected: { doc: 'The minions that are connected.', params: {} } });

export default implementRunners(specs, { connected: ({ master }) => master.reach.reachableIds() });
