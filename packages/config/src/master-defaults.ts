import type { Defaults } from './shared-defaults.js';

export const MASTER_DEFAULTS: Defaults = {
  ret_port: 4506,
  timeout: 5,
  gather_job_timeout: 10,
  auto_accept: false,
  file_client: 'local',
  nodegroups: {},
  pillar_safe_render_error: true,
};
