import { type Bed, outputOf, runOutside } from './bed.js';

/**
 * Joins beds in a network that reaches nothing else, and gives their addresses: 10.77.0.1, 10.77.0.2 and so on.
 * Each has an `eth0`, and knows the others by hostname. The first holds the bridge, so it must outlive the rest.
 */
export async function linkBeds(hub: Bed, ...others: Bed[]): Promise<string[]> {
  const beds = [hub, ...others];
  const addresses = beds.map((_, index) => `10.77.0.${index + 1}`);
  const hosts = beds.map((bed, index) => `${addresses[index]}\t${bed.hostname}\n`).join('');
  await hub.sh('ip link add eth0 up type bridge');
  for (const [index, bed] of others.entries()) {
    // Only the hub's network is entered, so that the other bed's process id still means something.
    const link = `ip link add port${index} up master eth0 type veth peer name eth0 netns ${bed.pid}`;
    outputOf(link, await runOutside(['nsenter', '--net', '--target', hub.pid, ...link.split(' ')]));
  }
  for (const [index, bed] of beds.entries()) {
    await bed.sh(`ip address add ${addresses[index]}/24 dev eth0; ip link set eth0 up`);
    await bed.write('/etc/hosts', `127.0.0.1\tlocalhost\n${hosts}`);
  }
  return addresses;
}
