import type { Services } from './services.js';

/** With `presence_events`, says every `loop_interval` who is connected. Returns the way to stop. */
export function startPresenceEvents({ cluster, config, events, reach }: Services): () => void {
  if (!config.flag('presence_events')) return () => {};
  let before = new Set<string>();
  const intervalMs = Math.max(1, config.number('loop_interval')) * 1000;
  const announce = (): void => {
    const present = reach.reachableIds();
    const now = new Set(present);
    const change = { new: present.filter((id) => !before.has(id)), lost: [...before].filter((id) => !now.has(id)) };
    before = now;
    const emit = (): void => {
      if (change.new.length + change.lost.length > 0) events.emit('salt/presence/change', change);
      events.emit('salt/presence/present', { present });
    };
    if (cluster) void cluster.leads().then((leads) => leads && emit());
    else emit();
  };
  const timer = setInterval(announce, intervalMs);
  return () => clearInterval(timer);
}
