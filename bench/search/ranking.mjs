// NDCG@10 on labelled queries, and with --signals what each signal adds. EMBEDDING_BACKEND chooses the backend.
import { parseArgs } from 'node:util';
import { loadInternals } from '../support/internals.mjs';
import { readLabelled, scoreRepository } from '../support/labelled.mjs';
import { mean, printTable } from '../support/scores.mjs';

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: { signals: { type: 'boolean' }, 'held-out': { type: 'string', default: '' } },
});
if (positionals.length !== 2) {
  console.error(
    'Usage: npm run bench -- search/ranking <labels folder> <checkouts folder> [--signals] [--held-out a,b]',
  );
  process.exit(1);
}

const { openProject, embeddingSettings, weights } = await loadInternals();
const { SIGNALS, LOCAL, TERMS, ROLES, FACTORS, BLEND, CLUES } = weights;
const off = (group, ...names) => names.map((name) => [group, name, 0]);
const SWITCHES = {
  'BM25 of the whole file': off(SIGNALS, 'fileText'),
  'A file with several hits': off(SIGNALS, 'hits'),
  'Words in the symbol’s name': [...off(SIGNALS, 'symbolName'), ...off(TERMS, 'inName')],
  'Definitions first': off(SIGNALS, 'definition'),
  'The query as a phrase': off(SIGNALS, 'phrase'),
  'Words in the path': [...off(SIGNALS, 'fileName', 'folder'), ...off(TERMS, 'inPath')],
  'Other forms of a word': off(TERMS, 'derived', 'shortForm', 'joinedPair'),
  'Vague words marked down': [[TERMS, 'vague', 1]],
  'Files that are long, or used by many': off(SIGNALS, 'usage', 'size'),
  'Tests, examples, types and the like marked down': [
    ...Object.keys(ROLES).map((role) => [ROLES, role, 1]),
    ...['looseLines', 'typeOnly', 'constant'].map((name) => [FACTORS, name, 1]),
  ],
  'Further chunks of a file marked down': [[FACTORS, 'sameFile', 1]],
  Embeddings: [...off(SIGNALS, 'meaning', 'fileMeaning'), ...off(LOCAL, 'meaning')],
  Recency: off(BLEND, 'recency'),
  'Past commits, tests and other clues': off(CLUES.question, ...Object.keys(CLUES.question)),
};

const repos = readLabelled(...positionals);
for (const repo of repos) {
  repo.project = await openProject({ root: repo.folder, watch: true });
  await repo.project.embed();
}

async function scoreAll(changes = []) {
  const before = changes.map(([group, name]) => [group, name, group[name]]);
  for (const [group, name, value] of changes) group[name] = value;
  const scores = [];
  for (const repo of repos) scores.push(await scoreRepository(repo, repo.project));
  for (const [group, name, value] of before) group[name] = value;
  return scores;
}

console.log(`${embeddingSettings().summary}\n`);
const scores = await scoreAll();
const heldOut = flags['held-out'].split(',');
const rows = repos.map(({ name, sembleNdcg }, at) => [name, scores[at], sembleNdcg]);
const meanRow = (title, some) =>
  some.length > 0 ? [[title, mean(some.map((row) => row[1])), mean(some.map((row) => row[2]))]] : [];
printTable(
  ['Repository', 'NDCG@10', 'semble'],
  [
    ...rows,
    ...meanRow('Mean', rows),
    ...meanRow(
      'Mean of the held-out',
      rows.filter(([name]) => heldOut.includes(name)),
    ),
  ],
);

if (flags.signals) {
  const without = [];
  for (const [name, changes] of [...Object.entries(SWITCHES), ['All of these', Object.values(SWITCHES).flat()]]) {
    const score = mean(await scoreAll(changes));
    without.push([name, score, mean(scores) - score]);
  }
  printTable(['Signal', 'NDCG@10 without it', 'It adds'], without);
}
await Promise.all(repos.map(({ project }) => project.close()));
