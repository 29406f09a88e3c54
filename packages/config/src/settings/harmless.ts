import type { Group } from './group.js';

/** Settings that are not read, and lose nothing by it. */
export const HARMLESS: readonly Group[] = [
  {
    note: "it tunes a part of Salt's processes that salt-ts does not have",
    names: `cache_sreqs con_cache sock_pool_size ipc_mode ipc_write_buffer ipc_write_timeout max_event_size pub_hwm
      zmq_backlog zmq_filtering zmq_monitor file_buffer_size transport_opts tcp_pub_port tcp_pull_port
      tcp_master_pub_port tcp_master_pull_port tcp_master_publish_pull tcp_master_workers
      event_publisher_niceness event_return_niceness fileserver_update_niceness maintenance_niceness mworker_niceness
      mworker_queue_niceness pub_server_niceness reactor_niceness req_server_niceness maintenance_interval
      fileserver_interval minion_jid_queue_hwm rest_timeout cython_enable enable_zip_modules optimization_order`,
  },
  {
    note: 'what Salt caches here is read afresh',
    names: `key_cache memcache_expire_seconds memcache_max_items memcache_full_cleanup memcache_debug grains_cache
      grains_cache_expiration fileserver_list_cache_time roots_update_interval minionfs_update_interval
      reactor_refresh_interval pillar_cache_ttl pillar_cache_backend enforce_mine_cache`,
  },
  {
    note: 'heartbeats find a dead connection, and the minion then dials again by itself',
    names: `tcp_keepalive tcp_keepalive_idle tcp_keepalive_cnt tcp_keepalive_intvl master_alive_interval ping_interval
      ping_on_rotate`,
  },
  {
    note: 'recon_default and recon_max space all retries, at random',
    names: `recon_randomize random_reauth_delay retry_dns resolve_dns_fallback tcp_reconnect_backoff
      tcp_authentication_retries`,
  },
  {
    note: "it matters only to a minion under Salt's master, with salt_protocol",
    names: 'request_channel_timeout request_channel_tries encryption_algorithm signing_algorithm sign_pub_messages',
  },
  { of: 'minion', names: 'minimum_auth_version', note: "it matters only under Salt's master, with salt_protocol" },
  {
    note: 'a return is kept until the master has stored it',
    names: 'return_retry_timer return_retry_timer_max return_retry_tries',
  },
  {
    note: "salt-ts's own sessions each have their own keys, and every message is authenticated",
    names: 'require_minion_sign_messages drop_messages_signature_fail request_server_aes_session',
  },
  {
    note: 'salt-ts always does so',
    names: `verify_env client_acl_verify fileserver_verify_config git_pillar_verify_config enable_gpu_grains
      enable_lspci scheduler_before_connect beacons_before_connect use_superseded`,
  },
  {
    note: 'the git program does the work',
    names: `gitfs_provider git_pillar_provider gitfs_pubkey git_pillar_pubkey gitfs_global_lock git_pillar_global_lock`,
  },
  { note: 'the roster is the only source of SSH hosts', names: 'ssh_scan_ports ssh_scan_timeout remote_minions_port' },
  { note: 'salt-ssh sends no Python', names: 'thin_extra_mods min_extra_mods ssh_merge_pillar extra_filerefs' },
  { note: 'there is no on-demand pillar.ext to restrict', names: 'on_demand_ext_pillar' },
  { note: 'salt-api has no ssh client', names: 'netapi_allow_raw_shell' },
  {
    note: 'Salt 3007 no longer acts on it, or works it out by itself',
    names: `auth_mode archive_jobs dummy_pub search serial pillar_version master_roots cluster_mode master_ip master_uri
      yaml_utf8 enable_whitelist_modules netapi_disable_clients pillar_gitfs_ssl_verify client_acl client_acl_blacklist
      gitfs_env_whitelist gitfs_env_blacklist fileserver_limit_traversal update_url update_restart_services
      minion_restart_command`,
  },
  {
    note: 'it is for Windows minions',
    names: `winrepo_branch winrepo_cache_expire_max winrepo_cache_expire_min winrepo_cachefile winrepo_dir winrepo_dir_ng
      winrepo_fallback winrepo_insecure_auth winrepo_passphrase winrepo_password winrepo_privkey winrepo_pubkey
      winrepo_refspecs winrepo_source_dir winrepo_ssl_verify winrepo_user winrepo_provider winrepo_mastercachefile
      win_repo win_repo_cachefile win_repo_mastercachefile`,
  },
  {
    note: 'it is for salt-syndic, salt-proxy or salt-cloud, which stay with Salt',
    names: `syndic_event_forward_timeout syndic_failover syndic_finger syndic_forward_all_events syndic_master_port
      syndic_jid_forward_cache_hwm syndic_log_file syndic_pidfile syndic_wait master_id syndic_user syndic_dir syndic_mode
      add_proxymodule_to_opts proxy_always_alive proxy_keep_alive proxy_keep_alive_interval proxy_mines_pillar
      proxy_deep_merge_pillar_in_opts proxy_merge_grains_in_module proxy_merge_pillar_in_opts
      proxy_merge_pillar_in_opts_strategy bootstrap_delay userdata_template`,
  },
  {
    note: 'it only tunes a feature that is reported where it is turned on',
    names: `hgfs_base hgfs_branch_method hgfs_mountpoint hgfs_root hgfs_saltenv_blacklist hgfs_saltenv_whitelist
      hgfs_update_interval svnfs_branches svnfs_mountpoint svnfs_root svnfs_saltenv_blacklist svnfs_saltenv_whitelist
      svnfs_tags svnfs_trunk svnfs_update_interval s3fs_update_interval thorium_interval thorium_roots thorium_top
      thoriumenv django_auth_path django_auth_settings pass_dir pass_gnupghome pass_strict_fetch pass_variable_prefix
      signing_key_pass master_stats_event_iter master_failback_interval
      snapper_states_config sqlite_queue_dir cluster_pool_port cluster_port cluster_key_pass cluster_pki_dir`,
  },
  {
    note: 'only functions that salt-ts lacks read it',
    names: 'username password docker.update_mine docker.compare_container_networks',
  },
];
