import { readFileSync, writeFileSync } from 'node:fs';
import { cliFacts } from './cli.mjs';
import { libraryFacts } from './library.mjs';
import { serverFacts } from './servers.mjs';

const HEADER = '# The public surface, one fact a line. Generated: see docs/contributing.md.';

/** Everything that a program may rely on in a built checkout. */
export async function surfaceOf(checkout) {
  const facts = [...libraryFacts(checkout), ...(await cliFacts(checkout)), ...(await serverFacts(checkout))];
  return [...new Set(facts)].sort();
}

export const readReport = (path) => readFileSync(path, 'utf8').match(/^[^#\r\n].*/gm) ?? [];

export const writeReport = (path, facts) => writeFileSync(path, `${[HEADER, ...facts].join('\n')}\n`);
