import type { Group } from './group.js';

const UNDER_SALT = "it holds only under Salt's master, with salt_protocol";

/** Settings whose purpose is served, in another way or in part. */
export const DIFFERS: readonly Group[] = [
  {
    names: 'log_datefmt log_datefmt_console log_datefmt_logfile log_fmt_console log_fmt_logfile log_fmt_jid',
    note: "the log always has Salt's default layout",
    met: {
      log_datefmt: ['%H:%M:%S'],
      log_datefmt_logfile: ['%Y-%m-%d %H:%M:%S'],
      log_fmt_jid: ['[JID: %(jid)s]'],
      log_fmt_console: ['[%(levelname)-8s] %(message)s'],
      log_fmt_logfile: ['%(asctime)s,%(msecs)03d [%(name)-17s:%(lineno)-4d][%(levelname)-8s][%(process)d] %(message)s'],
    },
  },
  {
    of: 'master',
    names: 'master_sign_pubkey',
    note: "only Salt's own minions are shown the signature, with salt_protocol; ours pin the master's key",
  },
  {
    of: 'master',
    names: 'minimum_auth_version',
    note: "Salt's own minions must speak version 3 of its protocol",
    met: { minimum_auth_version: [3] },
  },
  { names: 'log_granular_levels', note: 'log_level applies to every part alike' },
  { names: 'log_rotate_max_bytes log_rotate_backup_count', note: 'the log does not rotate itself; use logrotate' },
  {
    names: 'state_tabular',
    note: 'it is on or off, and takes no format string',
    met: { state_tabular: [true, false] },
  },
  { names: 'gpg_cache_backend', note: 'the cache is always in memory', met: { gpg_cache_backend: ['memory'] } },
  {
    names: 'pillar_cache minion_pillar_cache',
    note: 'pillar is compiled afresh for each request, so a slow ext_pillar is asked each time',
  },
  {
    names: 'http_connect_timeout',
    note: 'http_request_timeout covers connecting too',
    met: { http_connect_timeout: [20] },
  },
  {
    names: 'event_match_type',
    note: 'event tags are always matched as globs',
    met: { event_match_type: ['startswith', 'fnmatch'] },
  },
  { names: 'unique_jid', note: 'job ids are unique with no process id at their end' },
  {
    of: 'master',
    names: 'cache',
    note: "minions' grains, pillar and mine are kept in the master's own store",
    met: { cache: ['localfs'] },
  },
  {
    of: 'master',
    names: 'eauth_tokens',
    note: 'the master keeps tokens itself, and users log in again after the switch',
    met: { eauth_tokens: ['localfs'] },
  },
  { of: 'master', names: 'keep_acl_in_token', note: 'a token always gets the rules that external_auth has now' },
  { of: 'master', names: 'key_logfile', note: "changes to keys are in the master's log and the audit log" },
  { of: 'master', names: 'ssh_log_file', note: 'salt-ssh logs to standard error' },
  {
    of: 'master',
    names: 'max_open_files',
    note: 'the hard limit of the process applies; set LimitNOFILE in the unit',
    met: { max_open_files: [100_000] },
  },
  {
    of: 'master',
    names: 'minion_data_cache_events',
    note: 'minion/refresh events are always sent',
    met: { minion_data_cache_events: [true] },
  },
  { of: 'master', names: 'job_cache_store_endtime', note: 'a job has no EndTime' },
  {
    of: 'master',
    names: 'ssh_config_file ssh_use_home_key',
    note: 'ssh reads its usual config and keys; name others in ssh_options and ssh_priv',
  },
  {
    of: 'minion',
    names: 'rejected_retry',
    note: 'a rejected minion always keeps trying',
    met: { rejected_retry: [true] },
  },
  {
    of: 'minion',
    names: 'master_tries retry_dns_count auth_safemode restart_on_error',
    note: 'the minion tries its masters for ever, and never exits for want of one',
    met: { master_tries: [-1] },
  },
  {
    of: 'minion',
    names: 'multiprocessing',
    note: 'quick functions run in the daemon, and any other job in a process of its own',
    met: { multiprocessing: [true] },
  },
  {
    of: 'minion',
    names: 'enable_legacy_startup_events',
    note: `${UNDER_SALT}; ours fires salt/minion/ID/start alone`,
  },
  { of: 'minion', names: 'start_event_grains', note: `${UNDER_SALT}; under ours, read cache.grains` },
  { of: 'minion', names: 'autosign_grains', note: `${UNDER_SALT}; under ours, use autosign_file or pre-seed keys` },
  {
    of: 'minion',
    names: 'verify_master_pubkey_sign always_verify_signature',
    note: `${UNDER_SALT}; under ours, pin the master's key with master_finger`,
  },
  {
    of: 'minion',
    names: 'minion_sign_messages',
    note: "returns are authenticated but not signed, so Salt's master must not have require_minion_sign_messages",
  },
  {
    of: 'minion',
    names: 'grains_refresh_pre_exec',
    note: 'grains are not refreshed before each job; set grains_refresh_every',
  },
  { of: 'minion', names: 'skip_grains', note: 'only the flag of salt-call leaves grains out' },
];
