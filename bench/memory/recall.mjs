// `recall` beside plain BM25 on 100 memories and 50 queries. EMBEDDING_BACKEND chooses the backend.
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { loadInternals } from '../support/internals.mjs';
import { mean, ndcg, printTable } from '../support/scores.mjs';

const LIMIT = 5;
const MAX_WAIT_SECONDS = 120;
const { embeddingSettings, openDatabase, openProject } = await loadInternals();
const { memories, queries } = JSON.parse(readFileSync(new URL('./recall-labels.json', import.meta.url), 'utf8'));

/** FTS5's own BM25, over any of the query's words. */
function plainBm25(tokenizer) {
  const db = openDatabase(':memory:');
  db.exec(`CREATE VIRTUAL TABLE notes USING fts5(content, tokenize = '${tokenizer}')`);
  for (const content of memories) db.sql('INSERT INTO notes VALUES (?)').run(content);
  const select = db.sql(`SELECT content FROM notes WHERE notes MATCH ? ORDER BY rank LIMIT ${LIMIT}`);
  return (query) =>
    select
      .all(
        query
          .match(/\w+/g)
          .map((word) => `"${word}"`)
          .join(' OR '),
      )
      .map(({ content }) => content);
}

async function measure(name, find) {
  const outcomes = [];
  for (const { kind, query, relevant } of queries) {
    const found = await find(query);
    const ranks = relevant.map((index) => found.indexOf(memories[index]) + 1);
    outcomes.push({ kind, score: ndcg(ranks), isFound: ranks.some(Boolean), count: found.length });
  }
  const ofKind = (kind) => outcomes.filter((outcome) => outcome.kind === kind);
  const score = (some) => mean(some.map((outcome) => outcome.score));
  const paraphrases = ofKind('paraphrase');
  const found = `${paraphrases.filter(({ isFound }) => isFound).length} of ${paraphrases.length}`;
  const length = mean(outcomes.map(({ count }) => count)).toFixed(1);
  return [name, score(outcomes), score(ofKind('keywords')), score(ofKind('question')), found, length];
}

const root = mkdtempSync(join(tmpdir(), 'cograph-recall-'));
const project = await openProject({ root });
try {
  for (const content of memories) await project.memory.add({ content });
  const recall = async (query) => {
    // A slow model may still be embedding the memories.
    for (let waited = 0; ; waited++) {
      const { memories: found, notices } = await project.memory.recall(query, { limit: LIMIT });
      if (notices.length === 0) return found.map(({ content }) => content);
      if (waited === MAX_WAIT_SECONDS) throw new Error(notices.join(' '));
      await sleep(1000);
    }
  };
  printTable(
    ['Method', `NDCG@${LIMIT}`, 'Keywords', 'Questions', 'Paraphrases found', 'Results a query'],
    [
      await measure('BM25', plainBm25('unicode61')),
      await measure('BM25 with Porter stems', plainBm25('porter')),
      await measure(`recall, ${embeddingSettings().backend}`, recall),
    ],
  );
} finally {
  await project.close();
  rmSync(root, { recursive: true, force: true });
}
