// Anchors a memory to every exported function at one commit, jumps many commits on without a look in between, and
// sets each status beside a check that uses only git and the compiler's parser.
// Usage: npm run bench -- memory/anchors <repository> [commits to move on = 500] [commits before HEAD to stop at = 0 ...]
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { ts } from 'ts-morph';
import { openProject } from '../../packages/core/dist/index.js';

const [repository, distance = '500', ...stops] = process.argv.slice(2);
if (!repository)
  throw new Error('Usage: npm run bench -- memory/anchors <repository> [commits] [commits before HEAD ...]');

/** Two bodies under different paths are taken for one function when they share this much of their word pairs. */
const SAME_FUNCTION = 0.5;

const scratch = mkdtempSync(join(tmpdir(), 'cograph-anchors-'));
process.env.XDG_STATE_HOME = join(scratch, 'state');
const git = (cwd, ...args) => execFileSync('git', args, { cwd, encoding: 'utf8', stdio: 'pipe', maxBuffer: 1 << 28 });

/** Every leaf of a syntax tree, without the function's name and what a formatter may change. */
function wordsOf(node, name) {
  if (ts.isJSDoc(node)) return [];
  const children = node.getChildren();
  if (children.length > 0) return children.flatMap((child) => wordsOf(child, name));
  const word = ts.isStringLiteralLike(node) ? JSON.stringify(node.text) : node.getText().trim();
  return ['', name, ';', ',', 'export', 'default'].includes(word) ? [] : [word];
}

function declarationsIn(statement) {
  if (ts.isFunctionDeclaration(statement)) return statement.name ? [statement] : [];
  if (!ts.isVariableStatement(statement)) return [];
  const isFunction = (node) => node && (ts.isArrowFunction(node) || ts.isFunctionExpression(node));
  return statement.declarationList.declarations.filter(({ initializer }) => isFunction(initializer));
}

/** The top-level functions of the working tree, by `path#name`. Overloads count as one. */
function functionsIn(root) {
  const functions = new Map();
  for (const path of git(root, 'ls-files', '-z', '*.ts', '*.tsx').split('\0').filter(Boolean)) {
    const source = ts.createSourceFile(path, readFileSync(join(root, path), 'utf8'), ts.ScriptTarget.Latest, true);
    for (const node of source.statements.flatMap(declarationsIn)) {
      const name = node.name.getText();
      const place = `${path}#${name}`;
      const words = [...(functions.get(place)?.words ?? []), ...wordsOf(node, name)];
      const exported = Boolean(ts.getCombinedModifierFlags(node) & ts.ModifierFlags.Export);
      functions.set(place, { place, path, name, words, text: words.join(' '), exported });
    }
  }
  return functions;
}

function likeness(a, b) {
  const [first, second] = [a, b].map(({ words }) => new Set(words.map((word, at) => `${words[at - 1]} ${word}`)));
  return (2 * [...first].filter((pair) => second.has(pair)).length) / (first.size + second.size);
}

/** What became of a function, and where it must be found if that is certain. */
function fateOf(old, before, after, renamed) {
  const inPlace = after.get(old.place);
  if (inPlace) return { fate: inPlace.text === old.text ? 'unchanged' : 'edited in place', place: old.place };
  const carried = after.get(`${renamed.get(old.path)}#${old.name}`);
  const copies = [...after.values()].filter(({ text, place }) => text === old.text && !before.has(place));
  if (carried?.text === old.text) return { fate: 'moved unchanged', place: carried.place };
  if (copies.length === 1) return { fate: 'moved unchanged', place: copies[0].place };
  return carried ? { fate: 'file renamed, edited', place: carried.place } : { fate: 'gone, or moved and edited' };
}

async function measure(stop) {
  const root = join(scratch, `at-${stop}`);
  git(scratch, 'clone', '-q', resolve(repository), root);
  const [from, to] = [stop + Number(distance), stop].map((back) =>
    git(root, 'rev-parse', '--short', `HEAD~${back}`).trim(),
  );
  git(root, 'checkout', '-q', from);
  const before = functionsIn(root);
  const project = await openProject({ root, watch: true });
  const anchored = [];
  for (const old of [...before.values()].filter(({ exported }) => exported)) {
    const { id } = await project.memory.add({ content: `Note ${anchored.length}`, anchors: [old.place] });
    anchored.push({ old, id });
  }

  git(root, 'checkout', '-q', to);
  await project.index();
  const began = performance.now();
  const memories = new Map((await project.memory.list()).memories.map((memory) => [memory.id, memory]));
  console.log(
    `${from} to ${to}: ${anchored.length} anchors, found again in ${Math.round(performance.now() - began)} ms`,
  );
  await project.close();

  const after = functionsIn(root);
  const renames = git(root, 'diff', '-M', '--name-status', '--diff-filter=R', from, to).split('\n');
  const renamed = new Map(renames.map((line) => line.split('\t').slice(1)));
  return anchored.map(({ old, id }) => {
    const [{ status, path, symbol }] = memories.get(id).anchors;
    const { fate, place } = fateOf(old, before, after, renamed);
    const found = status === 'missing' ? undefined : `${path}#${symbol}`;
    const isAlike = after.has(found) && likeness(old, after.get(found)) >= SAME_FUNCTION;
    const isRight = found !== undefined && (place ? found === place : found === old.place || isAlike);
    return { fate, status, isRight, isWrong: found !== undefined && !isRight, from: old.place, found };
  });
}

const results = [];
try {
  for (const stop of stops.length > 0 ? stops : ['0']) results.push(...(await measure(Number(stop))));
} finally {
  rmSync(scratch, { recursive: true, force: true });
}

const table = {};
for (const { fate, status } of results) {
  table[fate] ??= { current: 0, moved: 0, changed: 0, missing: 0 };
  table[fate][status]++;
}
console.table(table);

function report(label, among, holds) {
  const count = among.filter(holds).length;
  console.log(
    `${label}: ${count} of ${among.length}${among.length > 0 ? ` (${((100 * count) / among.length).toFixed(1)}%)` : ''}`,
  );
}

const withFate = (wanted) => results.filter(({ fate }) => fate === wanted);
report('Unchanged and still attached', withFate('unchanged'), ({ isRight }) => isRight);
report('Moved unchanged and followed', withFate('moved unchanged'), ({ isRight }) => isRight);
report('Attached to the wrong code', results, ({ isWrong }) => isWrong);
for (const { fate, from, found, status, isRight, isWrong } of results) {
  if (isWrong || (fate.endsWith('unchanged') && !isRight))
    console.log(`  ${fate}: ${from} is ${status} ${found ?? ''}`);
}
