import type { Plain } from '@salt-ts/core/internal';
import type { ContainerSettings } from './container-options.js';
import type { Json } from './engine.js';

type Maybe = Plain | undefined;

/** Fields that are empty unless asked for, so that an option taken out of a state shows. The engine fills in others. */
const PLAIN_HOST_FIELDS = (
  'Binds PortBindings Links ExtraHosts Devices CapAdd CapDrop VolumesFrom GroupAdd Tmpfs Sysctls Privileged ' +
  'PublishAllPorts ReadonlyRootfs AutoRemove Memory PidMode RestartPolicy'
).split(' ');
const FROM_IMAGE = ['Cmd', 'Entrypoint', 'User', 'WorkingDir', 'Env', 'Labels'];
/** The engine adds to these, or drops them where the kernel cannot do them. */
const PARTLY_KEPT = new Set(['ExposedPorts', 'Volumes', 'Healthcheck', 'LogConfig', 'Ulimits', 'SecurityOpt']);
const MAY_BE_DROPPED = new Set(['MemorySwappiness', 'OomKillDisable', 'BlkioWeight', 'PidsLimit', 'MacAddress']);

function isRecord(value: Maybe): value is Json {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** One text for values that mean the same: order does not count, and null, false, 0 and empty are alike. */
function canonical(value: Maybe): string {
  if (Array.isArray(value)) return value.length === 0 ? '' : JSON.stringify(value.map(canonical).sort());
  if (isRecord(value)) return canonical(Object.entries(value).map(([key, one]) => `${key}=${canonical(one)}`));
  return value ? String(value) : '';
}

export function isSame(wanted: Maybe, actual: Maybe): boolean {
  return canonical(wanted) === canonical(actual);
}

/** Whether all that is wanted is there, among whatever else. */
export function isWithin(wanted: Maybe, actual: Maybe): boolean {
  if (Array.isArray(wanted))
    return wanted.every((one) => Array.isArray(actual) && actual.some((it) => isWithin(one, it)));
  if (!isRecord(wanted)) return isSame(wanted, actual);
  return Object.entries(wanted).every(([key, one]) => isRecord(actual) && key in actual && isWithin(one, actual[key]));
}

function listed(value: Maybe): string[] {
  return Array.isArray(value) ? value.map(String) : [];
}

/** A field's value without the differences that the engine's own spelling makes. */
function respelt(field: string, value: Maybe): Maybe {
  switch (field) {
    case 'Cmd':
    case 'Entrypoint':
      return listed(value).join('\0');
    case 'Links':
      // `db:alias` comes back as `/db:/web/alias`.
      return listed(value).map((link) => link.replace(/^\/|(?<=:).*\//g, '').replace(/^(.*):\1$/, '$1'));
    case 'CapAdd':
    case 'CapDrop':
      return listed(value).map((name) => name.toUpperCase().replace(/^CAP_/, ''));
    case 'Binds':
      return listed(value).map((bind) => bind.replace(/:rw$/, ''));
    case 'RestartPolicy':
      return isRecord(value) && value['Name'] && value['Name'] !== 'no' ? { MaximumRetryCount: 0, ...value } : null;
    case 'NetworkMode':
      return value === 'default' ? 'bridge' : value;
    default:
      return value;
  }
}

function differences(wanted: Json, actual: Json): Json {
  const found: Json = {};
  for (const [field, value] of Object.entries(wanted)) {
    const old = actual[field] ?? null;
    if (MAY_BE_DROPPED.has(field) && !old) continue;
    const matches = PARTLY_KEPT.has(field) ? isWithin : isSame;
    if (!matches(respelt(field, value), respelt(field, old))) found[field] = { old, new: value };
  }
  return found;
}

/** The Config that a container gets from its image and our settings. */
function withImage(config: Json, image: Json): Json {
  const variables = [...listed(image['Env']), ...listed(config['Env'])];
  return {
    ...Object.fromEntries(FROM_IMAGE.map((field) => [field, image[field] ?? null])),
    // An entrypoint of the container's own does away with the image's command.
    ...(listed(config['Entrypoint']).length > 0 && { Cmd: null }),
    Tty: false,
    OpenStdin: false,
    ...config,
    Env: [...new Map(variables.map((one) => [one.split('=')[0], one])).values()],
    Labels: { ...(image['Labels'] as Json), ...(config['Labels'] as Json) },
  };
}

/** How a container differs from one made with these settings: `{part: {field: {old, new}}}`. */
export function containerDrift(wanted: ContainerSettings, actual: ContainerSettings, image: Json): Json {
  const unset = Object.fromEntries(PLAIN_HOST_FIELDS.map((field) => [field, null]));
  const parts = {
    Config: differences(withImage(wanted.Config, image), actual.Config),
    HostConfig: differences({ ...unset, ...wanted.HostConfig }, actual.HostConfig),
  };
  return Object.fromEntries(Object.entries(parts).filter(([, fields]) => Object.keys(fields).length > 0));
}
