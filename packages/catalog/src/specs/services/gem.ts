import { p } from '../../params.js';
import { defineSpecs } from '../../spec.js';

const gems = p.strings('Gems, or .gem files, as a list or with spaces.');
const name = p.string('The gem.');
const ruby = p.unsupported("RVM and rbenv are not driven: give that Ruby's gem program as gem_bin.");
const gem_bin = p.string('The gem program.').default('gem');
const runas = p.string('The user to run as.').unsettable();
const source_uri = p.string('The URL of a gem server.');
const place = { ruby, runas, gem_bin };
const installation = {
  version: p.string('A version, or a requirement such as `>= 1.2, < 2`.').unsettable(),
  rdoc: p.bool('Make RDoc pages.').default(false),
  ri: p.bool('Make ri pages.').default(false),
  pre_releases: p.bool('Accept pre-releases.').default(false),
  proxy: p.string('The proxy, as a URL.').unsettable(),
  source: p.string('A further gem server.').unsettable(),
};

export default defineSpecs('gem', {
  install: { doc: 'Install gems, and give what gem printed.', params: { gems, ruby, gem_bin, runas, ...installation } },
  uninstall: { doc: 'Remove every version of some gems, with their programs.', params: { gems, ...place } },
  update: { doc: 'Update gems.', params: { gems, ...place } },
  update_system: {
    doc: 'Update RubyGems itself.',
    params: { version: p.string('The version, if not the newest.').default(''), ...place },
  },
  version: { doc: 'Give the version of RubyGems.', params: place },
  list: {
    doc: 'Give the installed versions of each gem.',
    params: { prefix: p.string('A pattern that the names must match.').default(''), ...place },
  },
  list_upgrades: { doc: 'Give the newest version of each outdated gem.', params: place },
  sources_list: { doc: 'List the gem servers.', params: place },
  sources_add: { doc: 'Add a gem server.', params: { source_uri, ...place } },
  sources_remove: { doc: 'Remove a gem server.', params: { source_uri, ...place } },
});

export const gemStateSpecs = defineSpecs('gem', {
  installed: { doc: 'Keep a gem installed.', params: { name, ruby, gem_bin, user: runas, ...installation } },
  removed: { doc: 'Keep a gem removed.', params: { name, ruby, user: runas, gem_bin } },
  sources_add: { doc: 'Keep a gem server listed.', params: { name: source_uri, ruby, user: runas } },
  sources_remove: { doc: 'Keep a gem server off the list.', params: { name: source_uri, ruby, user: runas } },
});
