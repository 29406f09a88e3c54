/** The requisites that order a run, in the order in which their targets are run. */
export const ORDERING_REQUISITES = [
  'require',
  'require_any',
  'watch',
  'watch_any',
  'prereq',
  'onfail',
  'onfail_any',
  'onfail_all',
  'onchanges',
  'onchanges_any',
  'prerequired',
] as const;

export type RequisiteKind = (typeof ORDERING_REQUISITES)[number];

/** Every argument that relates one state to another. */
export const REQUISITE_ARGUMENTS: ReadonlySet<string> = new Set([
  ...ORDERING_REQUISITES,
  ...'listen listen_in onchanges_in onfail_in onfail_stop prereq_in require_in use use_in watch_in'.split(' '),
]);

/** The arguments that any state takes, because the runtime acts on them. */
export const GLOBAL_ARGUMENTS: ReadonlySet<string> = new Set([
  ...REQUISITE_ARGUMENTS,
  ...'aggregate check_cmd cmd_opts_exclude creates failhard fire_event names onlyif order parallel retry'.split(' '),
  ...'force_reload_modules reload_grains reload_modules reload_pillar runas runas_password saltenv umask'.split(' '),
  'unless',
]);
