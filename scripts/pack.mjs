// `npm run tarballs -- [folder]`: one tarball a package, by default in tarballs/.
import { mkdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { makeReady, pnpm } from './ready.mjs';
import { TOP, workspacePackages } from './workspace.mjs';

const given = process.argv[2];
const destination = given ? resolve(process.env.INIT_CWD ?? '.', given) : join(TOP, 'tarballs');

await makeReady();
mkdirSync(destination, { recursive: true });
await pnpm('--filter=./packages/* --filter=./apps/* pack', { npm_config_pack_destination: destination });
for (const { manifest } of workspacePackages()) {
  console.log(join(destination, `${manifest.name.replace('@', '').replace('/', '-')}-${manifest.version}.tgz`));
}
