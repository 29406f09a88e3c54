import type { Spec } from '@salt-ts/catalog/internal';
import { once } from '@salt-ts/core/internal';
import { declares } from '@salt-ts/state-compiler/internal';

/** An SLS names every argument, so most specs are free to list theirs in any order. These differ from Salt's. */
const SALTS_ORDER = `
archive.extracted name source source_hash source_hash_name source_hash_update skip_files_list_verify skip_verify
 password options list_options force overwrite clean clean_parent user group if_missing trim_output use_cmd_unzip
 extract_perms enforce_toplevel enforce_ownership_on archive_format use_etag signature source_hash_sig signed_by_any
 signed_by_all keyring gnupghome
cmd.run name cwd root runas shell env prepend_path stateful output_loglevel hide_output timeout ignore_timeout use_vt
 success_retcodes success_stdout success_stderr
cmd.script name source template cwd runas password shell env stateful timeout use_vt output_loglevel hide_output
 defaults context success_retcodes success_stdout success_stderr
cmd.wait name cwd root runas shell env stateful output_loglevel hide_output use_vt success_retcodes success_stdout
 success_stderr
cmd.wait_script name source template cwd runas shell env stateful use_vt output_loglevel hide_output success_retcodes
 success_stdout success_stderr
cmd.watch name cwd root runas shell env stateful output_loglevel hide_output use_vt success_retcodes success_stdout
 success_stderr
docker_image.present name tag build load force insecure_registry client_timeout dockerfile sls base saltenv pillarenv
 pillar
event.fire_master name data preload with_env with_grains with_pillar show_changed
event.send name data preload with_env with_grains with_pillar show_changed
event.wait name sfun data
file.append name text makedirs source source_hash template sources source_hashes defaults context ignore_whitespace
file.blockreplace name marker_start marker_end source source_hash template sources source_hashes defaults context
 content append_if_not_found prepend_if_not_found backup show_changes append_newline insert_before_match
 insert_after_match
file.cached name source_hash source_hash_name skip_verify saltenv use_etag source_hash_sig signed_by_any signed_by_all
 keyring gnupghome
file.directory name user group recurse max_depth dir_mode file_mode makedirs clean require exclude_pat follow_symlinks
 force backupname allow_symlink children_only win_owner win_perms win_deny_perms win_inheritance win_perms_reset
file.managed name source source_hash source_hash_name keep_source user group mode attrs template makedirs dir_mode
 context replace defaults backup show_changes create contents tmp_dir tmp_ext contents_pillar contents_grains
 contents_newline contents_delimiter encoding encoding_errors allow_empty follow_symlinks check_cmd skip_verify
 selinux win_owner win_perms win_deny_perms win_inheritance win_perms_reset verify_ssl use_etag signature
 source_hash_sig signed_by_any signed_by_all keyring gnupghome
file.prepend name text makedirs source source_hash template sources source_hashes defaults context header
file.recurse name source keep_source clean require user group dir_mode file_mode sym_mode template context replace
 defaults include_empty backup include_pat exclude_pat maxdepth keep_symlinks force_symlinks win_owner win_perms
 win_deny_perms win_inheritance
file.serialize name dataset dataset_pillar user group mode backup makedirs show_changes create merge_if_exists
 encoding encoding_errors serializer serializer_opts deserializer_opts check_cmd tmp_dir tmp_ext
file.symlink name target force backupname makedirs user group mode win_owner win_perms win_deny_perms win_inheritance
 atomic disallow_copy_and_unlink inherit_user_and_group follow_symlinks
git.cloned name target branch user password identity https_user https_pass output_encoding
git.config_set name value multivar repo user password output_encoding
git.config_unset name value_regex repo user password output_encoding
git.detached name rev target remote user password force_clone force_checkout fetch_remote hard_reset submodules
 identity https_user https_pass output_encoding
git.latest name target rev branch user password update_head force_checkout force_clone force_fetch force_reset
 submodules bare mirror remote fetch_tags sync_tags depth identity https_user https_pass refspec_branch refspec_tag
 output_encoding
http.wait_for_successful_query name wait_for
pip.installed name pkgs pip_bin requirements bin_env use_wheel no_use_wheel log proxy timeout repo editable find_links
 index_url extra_index_url no_index mirrors build target download download_cache source upgrade force_reinstall
 ignore_installed exists_action no_deps no_install no_download install_options global_options user cwd pre_releases
 cert allow_all_external allow_external allow_unverified process_dependency_links env_vars use_vt trusted_host
 no_cache_dir cache_dir no_binary extra_args
postgres_extension.absent name if_exists restrict cascade user maintenance_db db_user db_password db_host db_port
postgres_extension.present name if_not_exists schema ext_version from_version user maintenance_db db_user db_password
 db_host db_port
postgres_group.present name createdb createroles encrypted superuser inherit login replication password
 refresh_password groups user maintenance_db db_password db_host db_port db_user
postgres_privileges.absent name object_name object_type privileges prepend maintenance_db user db_password db_host
 db_port db_user
postgres_privileges.present name object_name object_type privileges grant_option prepend maintenance_db user
 db_password db_host db_port db_user
postgres_tablespace.absent name user maintenance_db db_user db_password db_host db_port
postgres_user.present name createdb createroles encrypted superuser replication inherit login password
 default_password refresh_password valid_until groups user maintenance_db db_password db_host db_port db_user
salt.function name tgt ssh tgt_type ret ret_config ret_kwargs expect_minions fail_minions fail_function arg kwarg
 timeout batch subset failhard
salt.state name tgt ssh tgt_type ret ret_config ret_kwargs highstate sls top saltenv test pillar pillarenv
 expect_minions exclude fail_minions allow_fail concurrent timeout batch queue subset orchestration_jid failhard
virtualenv.manage name venv_bin requirements system_site_packages distribute use_wheel clear python extra_search_dir
 never_download prompt user cwd index_url extra_index_url pre_releases no_deps pip_download pip_download_cache
 pip_exists_action pip_ignore_installed proxy use_vt env_vars no_use_wheel pip_upgrade pip_pkgs pip_no_cache_dir
 pip_cache_dir process_dependency_links no_binary
virtualenv.managed name venv_bin requirements system_site_packages distribute use_wheel clear python extra_search_dir
 never_download prompt user cwd index_url extra_index_url pre_releases no_deps pip_download pip_download_cache
 pip_exists_action pip_ignore_installed proxy use_vt env_vars no_use_wheel pip_upgrade pip_pkgs pip_no_cache_dir
 pip_cache_dir process_dependency_links no_binary
`;

const orders = once(() => {
  const entries = SALTS_ORDER.trim().split(/\n(?! )/);
  return new Map(entries.map((entry) => entry.split(/\s+/)).map(([name = '', ...order]) => [name, order]));
});

/** The arguments that Python's positional ones stand for, when it calls a state. */
export function positionalOrder(spec: Spec): string[] {
  return orders().get(spec.name) ?? Object.keys(spec.params).filter((key) => declares(spec, key));
}
