import type { Store } from '../src/store/store.js';

export const jidOf = (index: number) => String(index).padStart(20, '0');
export const loadOf = (jid: string, arg = 'x') => ({
  jid,
  fun: 'f',
  arg: [arg],
  tgt: '*',
  tgt_type: 'glob',
  user: 'u',
  ret: '',
});

export async function jidsIn(store: Store) {
  const found = [];
  for await (const { jid } of store.jobs()) found.push(jid);
  return found;
}
