// Scores the graph against a language's own tools. See docs/benchmarks/languages.md for the arguments.
// npm run bench -- graph/languages <python|go|java|kotlin|rust|csharp> <checkout> [argument…] [--show] [--truth file]
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { openProject } from '../../packages/core/dist/index.js';
import { kotlin } from './oracles/kotlin.mjs';
import { csharp } from './oracles/roslyn.mjs';
import { rust } from './oracles/rust.mjs';
import { go, java, python } from './oracles/tools.mjs';

const options = { show: { type: 'boolean' }, truth: { type: 'string' } };
const { values, positionals } = parseArgs({ options, allowPositionals: true });
const [language, path, ...rest] = positionals;
const share = (part, whole) => `${((100 * part) / whole).toFixed(1)}% (${part}/${whole})`;
const folderOf = (file) => file.split('/').slice(0, -1).join('/');
const pairsOf = (pairs) => new Set(pairs.filter(([from, to]) => from !== to).map(([from, to]) => `${from} -> ${to}`));

function show(label, items) {
  const step = Math.ceil(items.length / 25);
  if (values.show) for (const item of items.filter((_, at) => at % step === 0)) console.log(`  ${label} ${item}`);
}

function compare(label, ours, theirs) {
  const extra = [...ours].filter((pair) => !theirs.has(pair));
  const missed = [...theirs].filter((pair) => !ours.has(pair));
  console.log(
    `${label}: precision ${share(ours.size - extra.length, ours.size)}, recall ${share(theirs.size - missed.length, theirs.size)}`,
  );
  show('extra', extra);
  show('missed', missed);
}

/** The share of `pairs` that `others` has too, directly or by way of up to `steps` of its own. */
function reachedShare(pairs, others, steps) {
  const next = new Map();
  for (const [from, to] of [...others].map((pair) => pair.split(' -> ')))
    next.set(from, [...(next.get(from) ?? []), to]);
  const reaches = (from, to, left) =>
    left > 0 && (next.get(from) ?? []).some((file) => file === to || reaches(file, to, left - 1));
  return share([...pairs].filter((pair) => reaches(...pair.split(' -> '), steps)).length, pairs.size);
}

/** A file's direct dependents, without those that only load it or reach it by dispatch, a route, a table or a guess. */
async function directUses(project, files) {
  const pairs = [];
  for (const file of files) {
    for (const { path: from, confidence, step, via } of (await project.blast(file, { depth: 1 })).dependents) {
      const isDirect =
        confidence === 'exact' &&
        step.toPath !== '' &&
        !/^(imports|through|overrides|requests|behind)$/.test(step.kind) &&
        !via.replace(step.symbol, '').includes(' through ');
      if (isDirect) pairs.push([from, file, step.toSymbol]);
    }
  }
  return pairs;
}

function scoreCalls(graph, truth, known) {
  const byLine = (calls) =>
    calls.reduce(
      (lines, call) =>
        lines.set(`${call.from}:${call.line}`, [...(lines.get(`${call.from}:${call.line}`) ?? []), call]),
      new Map(),
    );
  const [ours, theirs] = [byLine(graph.calls), byLine(truth.calls)];
  const isSame = (call, other) => call.to === other.to && `.${call.symbol}`.endsWith(`.${other.symbol}`);
  const isJudged = ({ from, line }) => (truth.judged ? truth.judged[from]?.includes(line) : isRead(from));
  const verdicts = { right: [], wrong: [], unjudged: [] };
  for (const call of graph.calls.filter((each) => each.confidence === 'exact' && isJudged(each))) {
    const sites = theirs.get(`${call.from}:${call.line}`) ?? [];
    const isUnsure =
      (truth.skipsCode && sites.length === 0) ||
      sites.some(({ unsure, written }) => unsure && call.symbol.endsWith(written));
    const verdict = sites.some((site) => isSame(call, site)) ? 'right' : isUnsure ? 'unjudged' : 'wrong';
    verdicts[verdict].push(
      `${call.from}:${call.line} ${call.to}#${call.symbol} vs ${sites.map(({ symbol }) => symbol)}`,
    );
  }
  const { right, wrong, unjudged } = verdicts;
  console.log(
    `exact calls: ${share(right.length, right.length + wrong.length)} right, ${unjudged.length} that the tool cannot judge`,
  );
  show('wrong', wrong);
  if (truth.judged) return;
  const inProject = truth.calls.filter(
    ({ from, to, symbol, isImplied }) => known.has(from) && known.has(to) && symbol && !isImplied,
  );
  const found = (site) => (ours.get(`${site.from}:${site.line}`) ?? []).find((call) => isSame(call, site))?.confidence;
  const named = (confidence) => inProject.filter((site) => found(site) === confidence);
  const shares = ['exact', 'possible', undefined].map(
    (confidence) => `${confidence ?? 'missed'} ${share(named(confidence).length, inProject.length)}`,
  );
  console.log(`calls into the project: ${shares.join(', ')}`);
  show(
    'missed',
    named(undefined).map(({ from, line, symbol }) => `${from}:${line} ${symbol}`),
  );
  show(
    'possible',
    named('possible').map(({ from, line, symbol }) => `${from}:${line} ${symbol}`),
  );
}

const project = await openProject({ root: path, watch: true });
const graph = await project.graph();
const isKept = values.truth && existsSync(values.truth);
const truth = isKept
  ? JSON.parse(readFileSync(values.truth, 'utf8'))
  : { python, go, java, kotlin, rust, csharp }[language](project.root, rest, graph);
if (values.truth && !isKept) writeFileSync(values.truth, JSON.stringify(truth));

const indexed = new Set(graph.files);
const known = new Set(truth.files.filter((file) => indexed.has(file)));
/** A tool may bind names to files that it does not read, as Kotlin's does to Java's. */
const isRead = (file) => known.has(file) && (truth.sources?.includes(file) ?? true);
const among = (pairs) => pairs.filter(([from, to]) => isRead(from) && known.has(to));
const imports = among(graph.imports.map(({ from, to }) => [from, to]));
console.log(`${path}: ${known.size} files judged`);
if (language === 'python') compare('imports against grimp', pairsOf(imports), pairsOf(truth.imports));
if (language === 'go')
  compare(
    'package imports against go list',
    pairsOf(imports.map((pair) => pair.map(folderOf))),
    pairsOf(truth.imports),
  );
if (truth.crates) {
  const packageOf = (file) => truth.packages.find((folder) => file.startsWith(folder));
  const crossings = pairsOf(imports.map((pair) => pair.map(packageOf)));
  compare('crate dependencies against cargo metadata', crossings, pairsOf(truth.crates));
  const reached = truth.units.flatMap(({ root, files }) => {
    const seen = new Set([root]);
    for (const file of seen) for (const { from, to } of graph.imports) if (from === file) seen.add(to);
    return files.filter((file) => indexed.has(file)).map((file) => seen.has(file));
  });
  console.log(
    `files in the compiler's dependency files that imports reach: ${share(reached.filter(Boolean).length, reached.length)}`,
  );
}
if (truth.uses) {
  const direct = among(await directUses(project, known));
  const bound = pairsOf(truth.uses);
  // A tool that could not bind a name in a file cannot say that the file does not use what has that name.
  const isUnjudged = ([from, to, symbol]) =>
    !bound.has(`${from} -> ${to}`) && truth.unbound?.[from]?.includes(symbol.split('.').at(-1));
  const uses = pairsOf(direct.filter((pair) => !isUnjudged(pair)));
  if (truth.unbound) console.log(`${pairsOf(direct).size - uses.size} file dependencies that the tool cannot judge`);
  if (truth.compiled) {
    const compiled = pairsOf(among(truth.compiled));
    compare('file dependencies against jdeps', uses, compiled);
    console.log(
      `  within three steps: precision ${reachedShare(uses, compiled, 3)}, recall ${reachedShare(compiled, uses, 3)}`,
    );
  }
  compare('file dependencies against bound names', uses, pairsOf(among(truth.uses)));
}
scoreCalls(graph, truth, known);
await project.close();
