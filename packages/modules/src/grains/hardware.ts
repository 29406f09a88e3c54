import type { SystemFiles } from '../host/system-files.js';
import type { GrainSet } from './types.js';

const FIRMWARE_FILES = {
  biosversion: 'bios_version',
  biosvendor: 'bios_vendor',
  boardname: 'board_name',
  productname: 'product_name',
  manufacturer: 'sys_vendor',
  biosreleasedate: 'bios_date',
  serialnumber: 'product_serial',
};

/** By PCI vendor id. */
const GPU_VENDORS: Readonly<Record<string, string>> = {
  '10de': 'nvidia',
  '1002': 'amd',
  '8086': 'intel',
  '1013': 'cirrus logic',
  '15ad': 'vmware',
  '102b': 'matrox',
  '1a03': 'aspeed',
};

export function hardwareGrains(files: SystemFiles): GrainSet & { cpu_flags: string[] } {
  const memory = files.fields('/proc/meminfo');
  const mebibytes = (name: string): number => Math.floor(parseInt(memory.get(name) ?? '0', 10) / 1024);
  return {
    ...processorGrains(files),
    mem_total: mebibytes('MemTotal'),
    swap_total: mebibytes('SwapTotal'),
    ...gpuGrains(files),
    ...firmwareGrains(files),
    ...diskGrains(files),
  };
}

function processorGrains(files: SystemFiles): GrainSet & { cpu_flags: string[] } {
  const text = files.text('/proc/cpuinfo') ?? '';
  const field = (name: string): string | undefined => new RegExp(`^${name}\\s*: *(.*)`, 'm').exec(text)?.[1]?.trim();
  return {
    num_cpus: Number(field('# processors') ?? text.match(/^processor\s*:/gm)?.length ?? 0),
    cpu_model: field('model name') ?? field('cpu') ?? field('vendor_id') ?? 'Unknown',
    cpu_flags: (field('flags') ?? field('Features'))?.match(/\S+/g)?.slice() ?? [],
  };
}

function gpuGrains(files: SystemFiles): GrainSet {
  // Each row has the slot, then the vendor's and the device's id as one number.
  const gpus = files.rows('/proc/bus/pci/devices').flatMap(([slot = '', ids = '']) => {
    const [bus, unit] = [slot.slice(0, 2), parseInt(slot.slice(2), 16)];
    const folder = `/sys/bus/pci/devices/0000:${bus}:${(unit >> 3).toString(16).padStart(2, '0')}.${unit & 7}`;
    if (!files.text(`${folder}/class`)?.startsWith('0x03')) return [];
    return [{ vendor: GPU_VENDORS[ids.slice(0, 4)] ?? 'unknown', model: `Device ${ids.slice(4)}` }];
  });
  return { num_gpus: gpus.length, gpus };
}

function firmwareGrains(files: SystemFiles): GrainSet {
  const read = (file: string): string | undefined => files.text(`/sys/class/dmi/id/${file}`);
  const variables = '/sys/firmware/efi/efivars';
  const secureBoot = files.list(variables).find((name) => name.startsWith('SecureBoot-'));
  return {
    ...Object.fromEntries(Object.entries(FIRMWARE_FILES).map(([grain, file]) => [grain, read(file)])),
    uuid: read('product_uuid')?.toLowerCase(),
    efi: files.exists(variables),
    'efi-secure-boot': secureBoot !== undefined && files.bytes(`${variables}/${secureBoot}`)?.at(-1) === 1,
  };
}

function diskGrains(files: SystemFiles): GrainSet {
  const virtual = new Set(files.list('/sys/devices/virtual/block'));
  const devices = files.list('/sys/block').filter((name) => !virtual.has(name));
  const kinds = devices.map((name) => files.text(`/sys/block/${name}/queue/rotational`));
  return {
    disks: devices.filter((_, index) => kinds[index] === '1'),
    ssds: devices.filter((_, index) => kinds[index] === '0'),
  };
}
