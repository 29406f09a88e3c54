// An addon can be loaded only from a file, so the executable unpacks its addons into a folder that no one else can write.
const fs = require('node:fs');
const path = require('node:path');

/** Whether only this user and root can change what is at `folder`. A sticky folder on the way, such as /tmp, is safe. */
function isSafe(folder) {
  const { uid, mode } = fs.lstatSync(folder);
  const guarded = [0, process.geteuid()].includes(uid) && ((mode & 0o022) === 0 || (mode & 0o1000) !== 0);
  return guarded && (folder === '/' || isSafe(path.dirname(folder)));
}

function privateFolder() {
  const { SALT_TS_UNPACK_DIR, XDG_CACHE_HOME, HOME } = process.env;
  const uid = process.geteuid();
  const usual = uid === 0 ? '/var/cache' : (XDG_CACHE_HOME ?? (HOME && `${HOME}/.cache`));
  const candidates = SALT_TS_UNPACK_DIR
    ? [SALT_TS_UNPACK_DIR]
    : [...(usual ? [`${usual}/salt-ts-addons`] : []), `/var/tmp/salt-ts-addons-${uid}`];
  for (const candidate of candidates) {
    try {
      fs.mkdirSync(candidate, { recursive: true, mode: 0o700 });
      const stats = fs.lstatSync(candidate);
      const folder = fs.realpathSync(candidate);
      if (stats.isDirectory() && stats.uid === uid && (stats.mode & 0o077) === 0 && isSafe(folder)) return folder;
    } catch {
      // The next one may do.
    }
  }
  throw new Error(
    `there is no private folder for the addons in ${candidates.join(' or ')}; set SALT_TS_UNPACK_DIR to a folder of this user's with mode 0700`,
  );
}

/** Loads a package that has an addon, from a folder named by its hash. */
function unpackedRequire(name, { hash, files }, asset) {
  const parent = privateFolder();
  const folder = path.join(parent, `${name.replace(/\W/g, '')}-${hash}`);
  const sizeOf = (file) => fs.statSync(path.join(folder, 'node_modules', file), { throwIfNoEntry: false })?.size;
  if (!Object.entries(files).every(([file, size]) => sizeOf(file) === size)) {
    const draft = fs.mkdtempSync(path.join(parent, '.new-'));
    for (const file of Object.keys(files)) {
      fs.mkdirSync(path.dirname(path.join(draft, 'node_modules', file)), { recursive: true, mode: 0o700 });
      fs.writeFileSync(path.join(draft, 'node_modules', file), asset(`native/${name}/${file}`), { mode: 0o600 });
    }
    // Each rename is atomic, so a process that races this one, or mends a damaged copy, sees only whole files.
    for (const file of Object.keys(files)) {
      fs.mkdirSync(path.dirname(path.join(folder, 'node_modules', file)), { recursive: true, mode: 0o700 });
      fs.renameSync(path.join(draft, 'node_modules', file), path.join(folder, 'node_modules', file));
    }
    fs.rmSync(draft, { recursive: true });
  }
  return require('node:module').createRequire(path.join(folder, 'index.js'))(name);
}

module.exports = { unpackedRequire };
