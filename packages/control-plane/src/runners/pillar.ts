import { defineSpecs, p } from '@salt-ts/catalog/internal';
import { withId } from '../pillars.js';
import { implementRunners } from './runner.js';

const specs = defineSpecs('pillar', {
  show_pillar: {
    doc: 'Compile the pillar that a minion would get, from the grains that the master has kept.',
    params: {
      minion: p.string("The minion's id.").default('*'),
      grains: p.keywords('Grains to add or replace.'),
      saltenv: p.string('The environment.').default('base'),
      pillarenv: p.string('Use only this pillar environment.').optional(),
    },
  },
});

export default implementRunners(specs, {
  async show_pillar({ master: { store, workers } }, { minion: id, grains, saltenv, pillarenv }) {
    const kept = (await store.minionData(id, { grains: true, pillar: false })).grains ?? [];
    return workers.run('operators', 'pillar', {
      id,
      grains: withId(id, new Map([...kept, ...grains])),
      saltenv,
      pillarenv,
    });
  },
});
