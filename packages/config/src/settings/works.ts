import type { Group } from './group.js';

/** Each key of the defaults works too, unless another part of the table names it. */
export const WORKS: readonly Group[] = [
  {
    names: `include id environment grains nodegroups schedule schedule_returner providers disabled_requisites features
      return ext_job_cache multi_returner conf_file config_dir daemon venv_bin
      color color_theme force_color no_color strip_colors output output_file output_file_append output_indent
      nested_indent state_compress_ids state_output_pct state_output_exclude state_output_terse
      jinja_env jinja_sls_env jinja_lstrip_blocks jinja_trim_blocks allow_undefined
      ext_pillar ext_pillar_first exclude_ext_pillar pillar_raise_on_missing pillar_safe_render_error
      decrypt_pillar decrypt_pillar_default decrypt_pillar_delimiter decrypt_pillar_renderers
      gpg_keydir gpg_cache gpg_cache_ttl gpg_decrypt_must_succeed
      proxy_host proxy_port proxy_username proxy_password no_proxy http_max_body ca_bundle verify_ssl
      gitfs_remotes gitfs_base gitfs_root gitfs_mountpoint gitfs_fallback gitfs_saltenv gitfs_saltenv_whitelist
      gitfs_saltenv_blacklist gitfs_disable_saltenv_mapping gitfs_ref_types gitfs_refspecs gitfs_update_interval
      gitfs_user gitfs_password gitfs_insecure_auth gitfs_privkey gitfs_ssl_verify
      git_pillar_base git_pillar_branch git_pillar_env git_pillar_root git_pillar_fallback git_pillar_includes
      git_pillar_refspecs git_pillar_update_interval git_pillar_user git_pillar_password git_pillar_insecure_auth
      git_pillar_privkey git_pillar_ssl_verify`,
  },
  {
    of: 'master',
    names: `keep_jobs master_job_cache event_return event_return_whitelist event_return_blacklist allow_minion_key_revoke
      rest_cherrypy ssh_user ssh_port ssh_passwd ssh_priv ssh_priv_passwd ssh_identities_only ssh_sudo ssh_sudo_user
      ssh_timeout ssh_options ssh_remote_port_forwards ssh_wipe regen_thin rand_thin_dir ignore_host_keys no_host_keys`,
  },
  {
    of: 'minion',
    names: `append_domain master_shuffle master_tops_first mine_functions mine_return_job global_state_conditions cmd_safe
      pass_to_ext_pillars
      autoload_dynamic_modules clean_dynamic_modules extmod_whitelist extmod_blacklist no_return_event keysize
      master_sign_key_name cmd_blacklist_glob cmd_whitelist_glob disable_functions`,
  },
];
