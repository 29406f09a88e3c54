import fs from 'node:fs';
import path from 'node:path';
import { root } from './workspace.mjs';

/** The licence texts of the packages that `files` come from, and of those named in `others`. */
export function licensesOf(files, others) {
  const bundled = files.flatMap((file) => /^\/.*\/node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []);
  const folders = new Set([...bundled, ...others.map((name) => path.join(root, 'node_modules', name))]);
  const notices = [...folders].filter(fs.existsSync).map((folder) => {
    const { name, version, license } = JSON.parse(fs.readFileSync(path.join(folder, 'package.json'), 'utf8'));
    const texts = fs
      .readdirSync(folder, { withFileTypes: true })
      .filter((one) => one.isFile() && /^(licen[sc]e|copying|notice)/i.test(one.name));
    return [
      `${name} ${version} (${license})`,
      ...texts.map((one) => fs.readFileSync(path.join(folder, one.name), 'utf8').trim()),
    ].join('\n\n');
  });
  return `${notices.sort((a, b) => a.localeCompare(b, 'en')).join(`\n\n${'-'.repeat(80)}\n\n`)}\n`;
}
