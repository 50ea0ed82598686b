// What the scripts that write pages of the manual share.
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { TOP } from './workspace.mjs';

/** Writes the page. With --check, fails instead if it differs. */
export function writePage(path, draft, { source, script }) {
  // The linter checks these pages too, so each is written as the formatter would leave it.
  const biome = createRequire(import.meta.url).resolve('@biomejs/biome/bin/biome');
  const page = execFileSync(process.execPath, [biome, 'format', `--stdin-file-path=${path}`], {
    cwd: TOP,
    input: draft,
    encoding: 'utf8',
  });
  const file = join(TOP, path);
  if (!process.argv.includes('--check')) {
    writeFileSync(file, page);
  } else if (!existsSync(file) || readFileSync(file, 'utf8') !== page) {
    console.error(`${path} differs from ${source}. Run \`node ${script}\`.`);
    process.exitCode = 1;
  }
}
