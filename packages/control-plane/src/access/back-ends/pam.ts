import { checkWithPam } from '../../pam-process.js';
import { unixGroups } from '../unix-users.js';
import type { Authenticate } from './registry.js';

const auth: Authenticate = async ({ username, password, config }) => {
  const service = config.optionalText('auth.pam.service') ?? 'login';
  return (await checkWithPam({ service, username, password })) ? { groups: await unixGroups(username) } : undefined;
};

export default { auth };
