// Writes docs/public-surface.txt from the built packages. With --check, fails instead if that file differs. Either
// way it fails if something that a release had is gone: a release's own report is never written again.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { releasedVersions, releaseFolder } from './releases/stored-memory.mjs';
import { brokenPromises } from './surface/compare.mjs';
import { readReport, surfaceOf, writeReport } from './surface/report.mjs';
import { TOP } from './workspace.mjs';

const REPORT = join(TOP, 'docs', 'public-surface.txt');
const LINES_SHOWN = 40;

function fail(headline, lines) {
  const more = lines.length > LINES_SHOWN ? [`and ${lines.length - LINES_SHOWN} more`] : [];
  console.error([headline, ...lines.slice(0, LINES_SHOWN), ...more].join('\n  '));
  process.exitCode = 1;
}

function onlyIn(lines, others, mark) {
  const known = new Set(others);
  return lines.filter((line) => !known.has(line)).map((line) => `${mark} ${line}`);
}

const current = await surfaceOf(TOP);
for (const version of releasedVersions()) {
  const broken = brokenPromises(readReport(join(releaseFolder(version), 'surface.txt')), current);
  if (broken.length > 0) fail(`This would break programs that were written against ${version}:`, broken);
}

if (process.argv.includes('--check')) {
  const committed = existsSync(REPORT) ? readReport(REPORT) : [];
  const changes = [...onlyIn(committed, current, '-'), ...onlyIn(current, committed, '+')];
  if (changes.length > 0) fail('docs/public-surface.txt is stale. Run `node scripts/public-surface.mjs`.', changes);
} else if (!process.exitCode) {
  writeReport(REPORT, current);
}
if (!process.exitCode) console.log(`The public surface holds: ${current.length} facts.`);
