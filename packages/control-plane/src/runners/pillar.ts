import { defineSpecs, p } from '@salt-ts/catalog/internal';
import { learnSecrets } from '@salt-ts/core/internal';
import { masterId } from '../master-jobs.js';
import { withId } from '../pillars.js';
import { implementRunners } from './runner.js';

const specs = defineSpecs('pillar', {
  show_top: {
    doc: 'The pillar SLS that the top files give a minion, by environment.',
    params: {
      minion: p.string("The minion's id. The default is the master's own.").optional(),
      saltenv: p.string('The environment.').default('base'),
    },
  },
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
  async show_top({ master: { config, store, workers } }, { minion: id = masterId(config.opts), saltenv }) {
    const kept = (await store.minionData(id, { grains: true, pillar: false })).grains ?? new Map();
    return workers.run('operators', 'pillar', { id, grains: withId(id, kept), saltenv, onlyTop: true });
  },
  async show_pillar({ master: { store, workers } }, { minion: id, grains, saltenv, pillarenv }) {
    const kept = (await store.minionData(id, { grains: true, pillar: false })).grains ?? [];
    const pillar = await workers.run('operators', 'pillar', {
      id,
      grains: withId(id, new Map([...kept, ...grains])),
      saltenv,
      pillarenv,
    });
    learnSecrets(pillar);
    return pillar;
  },
});
