// Names the code that fills an index, so that no build ever reads an index that another one wrote.
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { kotlinGrammarVersion } from './kotlin-grammar.mjs';
import { readManifest, TOP } from './workspace.mjs';

/** Looks where Node would, because many packages do not export their manifest. */
function installedVersion(name, from) {
  const searched = createRequire(join(from, 'package.json')).resolve.paths(name);
  const folder = searched.map((modules) => join(modules, name)).find((path) => existsSync(join(path, 'package.json')));
  return folder && readManifest(folder).version;
}

/**
 * A hash of the library's source and of the installed versions of its dependencies, the parsers among them. It is the
 * same on every machine, and for the packages and the root bundle alike.
 */
export function buildId(core = join(TOP, 'packages', 'core')) {
  const hash = createHash('sha256');
  const sources = readdirSync(join(core, 'src'), { recursive: true })
    .map((path) => path.replaceAll('\\', '/'))
    .filter((path) => path.endsWith('.ts'));
  for (const path of sources.sort()) {
    hash.update(`${path}\0${readFileSync(join(core, 'src', path), 'utf8').replaceAll('\r\n', '\n')}\0`);
  }
  for (const name of Object.keys(readManifest(core).dependencies).sort()) {
    hash.update(`${name}@${installedVersion(name, core)}\0`);
  }
  hash.update(kotlinGrammarVersion());
  return hash.digest('hex').slice(0, 12);
}
