// `npm run tarballs -- [folder]`: one tarball a package, by default in tarballs/.
import { cpSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { makeReady, runTool } from './ready.mjs';
import { publishedPackages, TOP } from './workspace.mjs';

const STAGE = 'node_modules/.cache/tarballs';

/**
 * Our names are not on the public registry, where Bun and pnpm would look for a dependency even with its tarball at
 * hand. No package manager fetches an optional peer, so the packages name each other that way.
 */
function forTarball({ dependencies, scripts: _scripts, devDependencies: _devDependencies, ...manifest }) {
  const entries = Object.entries(dependencies);
  const ours = entries.filter(([, range]) => range.startsWith('workspace:')).map(([name]) => name);
  return {
    ...manifest,
    dependencies: Object.fromEntries(entries.filter(([name]) => !ours.includes(name))),
    peerDependencies: Object.fromEntries(ours.map((name) => [name, manifest.version])),
    peerDependenciesMeta: Object.fromEntries(ours.map((name) => [name, { optional: true }])),
  };
}

function stage({ path, folder, manifest }) {
  const copy = join(TOP, STAGE, path);
  for (const name of ['README.md', ...manifest.files])
    cpSync(join(folder, name), join(copy, name), { recursive: true });
  cpSync(join(TOP, 'LICENSE'), join(copy, 'LICENSE'));
  writeFileSync(join(copy, 'package.json'), JSON.stringify(forTarball(manifest), null, 2));
  return `./${STAGE}/${path}`;
}

const given = process.argv[2];
const destination = given ? resolve(process.env.INIT_CWD ?? '.', given) : join(TOP, 'tarballs');

await makeReady();
mkdirSync(destination, { recursive: true });
rmSync(join(TOP, STAGE), { recursive: true, force: true });
await runTool(`npm pack ${publishedPackages().map(stage).join(' ')}`, { npm_config_pack_destination: destination });
for (const { manifest } of publishedPackages()) {
  console.log(join(destination, `${manifest.name.replace('@', '').replace('/', '-')}-${manifest.version}.tgz`));
}
