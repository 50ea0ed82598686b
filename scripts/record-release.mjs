// `node scripts/record-release.mjs [built checkout]` records what later versions must keep working with, in a new
// folder of test-support/releases. The checkout is this one by default, and its version names the folder.
import { cpSync, existsSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { recordMemory } from './releases/record-memory.mjs';
import { releasedVersions, releaseFolder } from './releases/stored-memory.mjs';
import { surfaceOf, writeReport } from './surface/report.mjs';
import { readManifest, TOP } from './workspace.mjs';

const checkout = resolve(process.argv[2] ?? TOP);
const { version } = readManifest(checkout);
const release = releaseFolder(version);
if (existsSync(join(release, 'memory.sqlite'))) {
  console.error(`${version} is recorded already, and a record never changes. Raise the version first.`);
  process.exit(1);
}

const surface = await surfaceOf(checkout);

// A release starts from the sample project of the one before, unless it was given its own.
const previous = releasedVersions().findLast((other) => other !== version);
for (const name of ['source', 'earlier', 'targets.txt']) {
  if (existsSync(join(release, name))) continue;
  cpSync(join(releaseFolder(previous), name), join(release, name), { recursive: true });
}

const scratch = realpathSync.native(mkdtempSync(join(tmpdir(), 'cograph-release-')));
try {
  process.env.XDG_STATE_HOME = join(scratch, 'state');
  delete process.env.GIT_AUTHOR_NAME;
  const { openProject } = await import(pathToFileURL(join(checkout, 'packages/core/dist/index.js')));
  await recordMemory(openProject, release, scratch);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
writeReport(join(release, 'surface.txt'), surface);
console.log(`Recorded ${version}. Commit ${release}.`);
