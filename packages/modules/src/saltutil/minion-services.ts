import type { Context, MinionServices } from '@salt-ts/catalog/internal';
import { SaltError } from '@salt-ts/core/internal';

export function minionOf(context: Context): MinionServices {
  if (!context.minion) throw new SaltError('no-minion', 'this function runs only on a minion');
  return context.minion;
}

export function masterOf(context: Context): NonNullable<MinionServices['askMaster']> {
  const { askMaster } = minionOf(context);
  if (!askMaster) throw new SaltError('no-master', 'this function needs a master, and the minion is masterless');
  return askMaster;
}
