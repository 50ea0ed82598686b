// Scores the uses of a linked package against the type checker: npm run bench -- graph/linked <library> <consumer> [--show]
// The consumer has the library's package installed, in the checkout's version. The link goes in a state folder of its own.
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { openProject } from '../../packages/core/dist/index.js';
import { loadInternals } from '../support/internals.mjs';
import { percent } from './oracles/compiler.mjs';
import { packageUses } from './oracles/package-uses.mjs';

async function symbolsOf(library) {
  const { openDatabase } = await loadInternals();
  const db = openDatabase((await library.index()).indexPath, { readonly: true });
  const rows = db.sql('SELECT path, name, kind FROM symbols JOIN files ON files.id = file_id').all();
  db.close();
  return rows.map((row) => ({
    ...row,
    kind: row.kind === 'method' ? 'method' : row.name.includes('.') ? 'field' : 'declaration',
  }));
}

/** The library's callers in the consumer, symbol by symbol. */
async function linkedUses(library, consumer) {
  await library.link(consumer);
  const uses = [];
  for (const { path: file, name, kind } of await symbolsOf(library)) {
    const { elsewhere } = await library.callers(`${file}#${name}`);
    // The others name a base's member, or are an override, for which the checker has no place.
    const own = elsewhere.filter(({ via }) => via.includes(`#${name} in `) && !via.startsWith('overrides'));
    uses.push(...own.map(({ path, line, confidence }) => ({ path, line, name, kind, confidence })));
  }
  return uses;
}

const [libraryPath, consumerPath] = process.argv.slice(2).filter((arg) => !arg.startsWith('--'));
const state = mkdtempSync(join(tmpdir(), 'cograph-bench-'));
process.env.XDG_STATE_HOME = state;
const library = await openProject({ root: libraryPath, watch: true });
const consumer = (await openProject({ root: consumerPath })).root;
const { name } = JSON.parse(readFileSync(join(library.root, 'package.json'), 'utf8'));
const { files, uses: truth, blind } = await packageUses(consumer, name);
const found = (await linkedUses(library, consumer)).filter(({ path }) => files.has(path));
// The checker has no verdict on a value of the type `any`, or on a member that the package leaves out of its types.
const ours = found.filter(({ path, line, name }) => !blind.has(`${path}:${line} ${name.split('.').at(-1)}`));
await library.close();
rmSync(state, { recursive: true });

// The index keeps each call, and of other uses only the first in each symbol. So a method counts by line, the rest by file.
const methods = new Set(truth.flatMap(({ kind, name }) => (kind === 'method' ? name : [])));
const kindOf = ({ kind, name }) =>
  methods.has(name) ? 'method' : kind === 'method' && truth.some((use) => use.name === name) ? 'field' : kind;
const keysOf = (uses, kind) =>
  new Set(
    uses
      .filter((use) => kindOf(use) === kind)
      .map(({ path, line, name }) => `${path}${kind === 'method' ? `:${line}` : ''} ${name}`),
  );
const shown = [];
for (const kind of ['declaration', 'method', 'field']) {
  const [wanted, listed] = [keysOf(truth, kind), keysOf(ours, kind)];
  const exact = keysOf(
    ours.filter(({ confidence }) => confidence === 'exact'),
    kind,
  );
  const within = (some, all) => percent([...some].filter((key) => all.has(key)).length, some.size);
  console.log(
    `${kind}s: precision ${within(exact, wanted)}, recall ${within(wanted, exact)}, with possible ${within(wanted, listed)}`,
  );
  shown.push(
    ...[...exact].filter((key) => !wanted.has(key)).map((key) => `wrong ${kind} ${key}`),
    ...[...wanted]
      .filter((key) => !exact.has(key))
      .map((key) => `${listed.has(key) ? 'possible' : 'missed'} ${kind} ${key}`),
  );
}
const exactAmong = (uses) => uses.filter(({ confidence }) => confidence === 'exact').length;
console.log(`${exactAmong(found) - exactAmong(ours)} exact places not judged`);
if (process.argv.includes('--show')) console.log(shown.join('\n'));
