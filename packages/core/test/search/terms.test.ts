import fc from 'fast-check';
import { expect, test } from 'vitest';
import { seedOf } from '#test/seeds.js';
import { ftsQuery, identifierParts, queryTerms, stem, TERMS_TOKENIZER, termText } from '../../src/search/terms.js';
import { openDatabase } from '../../src/support/sqlite.js';

function finder(texts: string[]) {
  const db = openDatabase(':memory:');
  db.exec(`CREATE VIRTUAL TABLE t USING fts5(terms, tokenize = '${TERMS_TOKENIZER}')`);
  for (const [index, text] of texts.entries()) {
    db.sql('INSERT INTO t (rowid, terms) VALUES (?, ?)').run(index, termText(text));
  }
  return (query: string) =>
    db
      .sql<{ rowid: number }>('SELECT rowid FROM t WHERE t MATCH ?')
      .all(ftsQuery(queryTerms(query), 'all'))
      .map(({ rowid }) => texts[rowid]);
}

test.each([
  ['parseHTTPResponse', ['parse', 'http', 'response']],
  ['MAX_RETRY_COUNT', ['max', 'retry', 'count']],
  ['listURLs', ['list', 'urls']],
  ['sha256Sum', ['sha', '256', 'sum']],
])('%s splits into its words', (identifier, parts) => {
  expect(identifierParts(identifier)).toEqual(parts);
});

test.each([
  ['cache', 'caches', 'cached', 'caching'],
  ['retry', 'retries', 'retried', 'retrying'],
  ['class', 'classes'],
  ['map', 'maps', 'mapped', 'mapping'],
  ['add', 'added', 'adding'],
  ['string', 'strings'],
  ['api', 'apis'],
])('the forms of %s share a stem', (...forms) => {
  expect(new Set(forms.map(stem)).size).toBe(1);
});

test.each([
  ['user_id', 'const userId = 1'],
  ['how do we refresh tokens', 'function refreshToken()'],
  ['cafe zurich', 'Café in Zürich'],
  ['数据库', '连接数据库失败'],
  ['猫', '私の猫です'],
  ['サーバー', 'APIサーバーを再起動'],
  ['"src/a-b.ts" (', 'see src/a-b.ts'],
])('%s finds its text', (query, text) => {
  expect(finder([text, 'something else'])(query)).toEqual([text]);
});

test('no query is an FTS5 syntax error', () => {
  const find = finder(['one']);
  const query = fc.oneof(fc.string({ unit: 'binary' }), fc.string());
  fc.assert(
    fc.property(query, (text) => Array.isArray(find(text))),
    { seed: seedOf(1), numRuns: 500 },
  );
});
