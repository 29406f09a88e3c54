import type { Services } from './services.js';

/** With `presence_events`, says every `loop_interval` who is connected. Returns the way to stop. */
export function startPresenceEvents({ config, events, presence }: Services): () => void {
  if (!config.flag('presence_events')) return () => {};
  let before = new Set<string>();
  const announce = (): void => {
    const present = presence.reachableIds();
    const now = new Set(present);
    const change = { new: present.filter((id) => !before.has(id)), lost: [...before].filter((id) => !now.has(id)) };
    before = now;
    if (change.new.length + change.lost.length > 0) events.emit('salt/presence/change', change);
    events.emit('salt/presence/present', { present });
  };
  const timer = setInterval(announce, Math.max(1, config.number('loop_interval')) * 1000);
  return () => clearInterval(timer);
}
