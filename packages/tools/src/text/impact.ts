import type {
  Blast,
  Breakage,
  ChainStep,
  ChangedFile,
  Companion,
  Diff,
  Impact,
  IndexSummary,
  Neighborhood,
} from '@cograph/core';
import { plural } from '@cograph/core/internal';
import { stepPhrase } from './chain.js';
import { some } from './data.js';
import { dependentLists } from './dependents.js';
import { brokenElsewhere, elsewhereList, memoriesElsewhere, versionLines } from './elsewhere.js';
import { memoryLine } from './memory.js';
import { occurrenceList } from './occurrences.js';
import { clean, firstFew, type List, list, page, styleOf, type TextOptions } from './page.js';
import { reachedRouteList } from './routes.js';
import { tableList } from './tables.js';
import { testLists } from './tests.js';
import { incompleteMark, unknownList } from './unknowns.js';

function riskLines(subject: string, impact: Impact, options: TextOptions): string[] {
  const {
    risk,
    unknowns: [doubt],
  } = impact;
  const { bold, level } = styleOf(options);
  const verdict = level(risk.level, `${risk.level.toUpperCase()} risk (${risk.score}/100)`);
  // The first line has that one already.
  const reasons = risk.reasons.filter((reason) => !doubt || !reason.endsWith(doubt.reason));
  return [
    `${bold(clean(subject))}: ${verdict}${incompleteMark(impact)}`,
    ...reasons.map((reason) => `  - ${clean(reason)}`),
    ...versionLines(impact),
  ];
}

const textList = (name: string, title: string, items: readonly string[], weight: number, empty?: string): List =>
  list({ name, title, items, weight, empty, line: (text) => `  ${clean(text)}` });

const FEW_NAMES = 8;

function nearbyList({ nearby }: Impact): List {
  const pathOf = (label: string): string => label.slice(0, label.indexOf('#'));
  const few = nearby.slice(0, FEW_NAMES);
  const names = few.map((label, at) =>
    pathOf(label) === pathOf(few[at - 1] ?? '') ? label.slice(label.indexOf('#')) : label,
  );
  const digest = { rows: [{ text: `  ${clean(names.join(', '))}`, items: few.length }] };
  return { ...textList('nearby', 'Also reached in the same file', nearby, 0.5), digest };
}

function impactLists(impact: Impact, options: TextOptions): List[] {
  return [
    ...dependentLists(impact, options),
    elsewhereList(impact, options),
    reachedRouteList(impact, options),
    nearbyList(impact),
    ...testLists(impact, options),
    tableList(impact.tables),
    list({
      name: 'memories',
      title: 'Memories',
      items: [...impact.memories.map((memory) => ({ from: '', memory })), ...memoriesElsewhere(impact)],
      weight: 2,
      line: ({ from, memory }) => `  ${from && clean(`In ${from}, `)}${memoryLine(memory)}`,
    }),
    unknownList(impact.unknowns, impact.complete),
  ];
}

/** With `why`, the chain is the answer. */
function chainText(head: string[], { chain = [], tests }: Impact, options: WhyOptions): string {
  const { why = '' } = options;
  const empty = tests.includes(why)
    ? `${clean(why)} is a test to run, but the graph has no chain from it: it is changed itself, the change reaches a config or set-up file that governs it, or it may get there by way of an unknown.`
    : `The graph has no chain from ${clean(why)}: it is changed itself, or nothing in it leads to the change.`;
  const line = (step: ChainStep): string => `  ${clean(`${step.path}:${step.line}  ${stepPhrase(step)}`)}`;
  const steps = list({ name: 'chain', title: 'Chain to the change', items: chain, weight: 1, empty, line });
  return page(head.slice(0, 1), [steps], options);
}

type WhyOptions = TextOptions & { why?: string };

function narrowingLines({ narrowedTo }: Blast, change?: string): string[] {
  if (narrowedTo.length > 0) return [clean(`Narrowed to what the change names: ${narrowedTo.join(', ')}`)];
  return change ? ['The change names no symbol inside the target, so this is for all of it.'] : [];
}

export function blastText(blast: Blast, options: WhyOptions & { change?: string } = {}): string {
  const head = riskLines(blast.target, blast, options);
  if (blast.chain) return chainText(head, blast, options);
  return page([...head, ...narrowingLines(blast, options.change)], impactLists(blast, options), options);
}

function changedLine({ path, status, oldPath, symbols, removedExports, runsOnImport, cosmetic }: ChangedFile): string {
  const notes = [
    status === 'renamed' ? `renamed from ${oldPath}` : status !== 'modified' && status,
    cosmetic && 'comments or formatting only',
    status === 'modified' && symbols.length > 0 && some(symbols, FEW_NAMES),
    status !== 'deleted' && removedExports.length > 0 && `removed exports: ${some(removedExports, FEW_NAMES)}`,
    runsOnImport && 'code that runs on import',
  ].filter(Boolean);
  return `  ${clean(notes.length > 0 ? `${path}: ${notes.join('; ')}` : path)}`;
}

function companionLine({ path, with: changed, together, of }: Companion): string {
  const what = path.endsWith('/') ? `a new file in ${path}` : path;
  return `  ${clean(`${what}: with ${changed} in ${together} of its last ${of} commits`)}`;
}

const brokenLine = ({ path, line, symbol, reason }: Breakage): string =>
  `  ${clean(`${path}:${line}${symbol && `  ${symbol}`}: ${reason}`)}`;

/** With `mendFirst`, a diff that has left lines to mend only counts what it reaches, since mending them will change that. */
export function diffText(diff: Diff, options: WhyOptions & { mendFirst?: boolean } = {}): string {
  if (diff.changed.length + diff.unknowns.length === 0)
    return 'No changes. Commits count only when a base such as main is given.';
  const wrong = [...diff.broken, ...brokenElsewhere(diff)];
  const breakage = wrong.length > 0 ? `, ${plural(wrong.length, 'broken place')}` : '';
  const head = riskLines(`${plural(diff.changed.length, 'changed file')}${breakage}`, diff, options);
  if (diff.chain) return chainText(head, diff, options);
  const first = { weight: 2, comesFirst: true };
  const broken = list({ name: 'broken', title: 'Now broken', items: wrong, line: brokenLine, ...first });
  const title = 'Check these, which still spell a name that is gone';
  const leftovers = { ...occurrenceList('leftovers', title, diff.leftovers, FEW_NAMES), ...first };
  const changed = list({ name: 'changed', title: 'Changed', items: diff.changed, line: changedLine, ...first });
  const companions = list({
    name: 'companions',
    title: 'Nearly always changed with these, but not this time',
    items: diff.companions,
    line: companionLine,
    digest: firstFew(diff.companions, FEW_NAMES, companionLine),
    ...first,
  });
  const own = [broken, leftovers, changed, companions];
  const reached = impactLists(diff, options);
  if (!options.mendFirst || options.only || wrong.length + diff.leftovers.length === 0)
    return page(head, [...own, ...reached], options);
  const isKept = ({ name }: List): boolean => name === 'memories';
  const counts = reached.flatMap((one) =>
    isKept(one) || one.items.length === 0 ? [] : `${one.name} (${one.items.length})`,
  );
  const rest = counts.length > 0 ? `\n\nMend these and ask again, or ask with only= for: ${counts.join(', ')}` : '';
  return page(head.slice(0, 1), [...own, ...reached.filter(isKept)], options) + rest;
}

export function neighborhoodText(near: Neighborhood, options: TextOptions = {}): string {
  const { dim } = styleOf(options);
  const dependencies = list({
    name: 'dependencies',
    title: 'It uses',
    items: near.dependencies,
    weight: 4,
    empty: 'It uses no other file of the project.',
    line: ({ path, depth, symbols }) =>
      `  ${clean(path)}${depth > 1 ? ` [depth ${depth}]` : ''}  ${dim(clean(symbols.join(', ')))}`.trimEnd(),
  });
  const adjacent = textList('adjacent', 'Adjacent modules', near.adjacent, 1);
  return page(riskLines(near.target, near, options), [dependencies, ...impactLists(near, options), adjacent], options);
}

export function indexText(summary: IndexSummary, options: TextOptions = {}): string {
  const { root, files, changed, symbols, edges, chunks, tables, tests, languages, skipped, updatedAt } = summary;
  const sources = Object.entries(languages).map(([name, amount]) => `${amount} ${name}`);
  const head = [
    `${styleOf(options).bold(root)}: ${plural(files, 'file')} indexed, ${changed} changed`,
    sources.length > 0
      ? `  source: ${sources.join(', ')} (${plural(tests, 'test file')})`
      : '  No source files were found. Is this the project’s folder?',
    `  graph: ${plural(symbols, 'symbol')}, ${plural(edges, 'edge')}, ${plural(tables, 'table')}; search: ${plural(chunks, 'chunk')}`,
    `  last change: ${updatedAt}`,
  ];
  return page(
    head,
    [
      textList(
        'skipped',
        'Skipped',
        skipped.map(({ path, reason }) => `${path}: ${reason}`),
        1,
      ),
    ],
    options,
  );
}
