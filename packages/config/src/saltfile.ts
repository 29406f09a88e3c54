import { existsSync } from 'node:fs';
import { didYouMean, isDict, SaltError, str, truthy } from '@salt-ts/core/internal';
import { locateInYaml } from '@salt-ts/renderer/internal';
import { readConfigFile } from './config-files.js';
import type { Command } from './flags.js';

/** The flags that a Saltfile gives this command, as words of a command line. */
export function saltfileWords(command: Command, named: string | undefined): string[] {
  const usual = ['Saltfile', `${process.env['HOME']}/.salt/Saltfile`];
  const path = named ?? process.env['SALT_SALTFILE'] ?? usual.find((candidate) => existsSync(candidate));
  if (path === undefined) return [];
  const file = readConfigFile(path);
  if (!file) throw new SaltError('usage', `the Saltfile ${path} does not exist`);
  const section = file.settings.get(command.name);
  if (!isDict(section)) return [];

  const byKey = new Map(
    Object.values(command.flags).flatMap((flag) =>
      [flag.sets ?? '', ...flag.names.map((name) => name.slice(2).replaceAll('-', '_'))].map((key) => [key, flag]),
    ),
  );
  return [...section].flatMap(([key, value]) => {
    const flag = byKey.get(str(key));
    if (!flag) {
      const details = {
        span: locateInYaml(file.source, [command.name, key], 'key'),
        help: didYouMean(str(key), byKey.keys()),
      };
      throw new SaltError('usage', `${command.name} has no flag for "${str(key)}"`, details);
    }
    const name = flag.names[0] ?? '';
    if (flag.type === 'switch') return truthy(value) ? [name] : [];
    return (Array.isArray(value) ? value : [value]).flatMap((item) => [name, str(item)]);
  });
}
