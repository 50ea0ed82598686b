import type {
  Blast,
  Caller,
  Callers,
  ChainStep,
  ChangedFile,
  Dependent,
  Diff,
  Impact,
  IndexSummary,
  Neighborhood,
  Unknown,
} from '@cograph/core';
import { plural } from '@cograph/core/internal';
import { stepPhrase } from './chain.js';
import { memoryLine } from './memory.js';
import { clean, type List, list, page, styleOf, type TextOptions } from './page.js';
import { reachedRouteList } from './routes.js';
import { tableList } from './tables.js';
import { testLists } from './tests.js';
import { incompleteMark, unknownText } from './unknowns.js';
import { wiringAmong, wiringList } from './wiring.js';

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
  ];
}

function dependentLists({ dependents: listed, totals, complete }: Impact, options: TextOptions): List[] {
  const { dim } = styleOf(options);
  const wiring = wiringAmong(listed);
  const dependents = listed.filter((dependent) => !wiring.has(dependent));
  const beyond = totals.dependents - listed.length;
  const none = beyond > 0 ? `${beyond} beyond the depth limit, and those that set it up` : 'only those that set it up';
  const heading = (depth: number): string =>
    `  ${depth === 1 ? 'Direct' : `Transitive, depth ${depth}`} (${dependents.filter((other) => other.depth === depth).length})\n`;
  const users = list<Dependent>({
    name: 'dependents',
    title: beyond > 0 ? `Dependents, without the ${beyond} beyond the depth limit` : 'Dependents',
    items: dependents,
    weight: 6,
    empty: `Dependents: ${wiring.size > 0 ? none : 'none in the graph'}.${complete ? '' : ' See the unknowns.'}`,
    line({ path, depth, via, isTest, typeOnly, confidence }, previous) {
      const marks = [isTest && 'test', typeOnly && 'types only', confidence === 'possible' && 'possible'].filter(
        Boolean,
      );
      return `${depth === previous?.depth ? '' : heading(depth)}    ${clean(path)}${marks.length > 0 ? ` [${marks.join(', ')}]` : ''}  ${dim(clean(via))}`;
    },
  });
  return [users, wiringList([...wiring], options)];
}

const textList = (name: string, title: string, items: readonly string[], weight: number, empty?: string): List =>
  list({ name, title, items, weight, empty, line: (text) => `  ${clean(text)}` });

export function unknownList(unknowns: readonly Unknown[]): List {
  const line = (unknown: Unknown): string => `  ${unknownText(unknown)}`;
  return list({ name: 'unknowns', title: 'Unknowns: where the graph stops', items: unknowns, weight: 2.5, line });
}

function impactLists(impact: Impact, options: TextOptions): List[] {
  return [
    ...dependentLists(impact, options),
    reachedRouteList(impact, options),
    textList('nearby', 'Also reached in the same file', impact.nearby, 0.5),
    ...testLists(impact, options),
    tableList(impact.tables),
    list({
      name: 'memories',
      title: 'Memories',
      items: impact.memories,
      weight: 2,
      line: (memory) => `  ${memoryLine(memory)}`,
    }),
    unknownList(impact.unknowns),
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

export function blastText(blast: Blast, options: WhyOptions = {}): string {
  if (blast.chain) return chainText(riskLines(blast.target, blast, options), blast, options);
  const narrowed =
    blast.narrowedTo.length > 0 ? [clean(`Narrowed to what the change names: ${blast.narrowedTo.join(', ')}`)] : [];
  return page([...riskLines(blast.target, blast, options), ...narrowed], impactLists(blast, options), options);
}

function changedLine({ path, status, oldPath, symbols, removedExports, runsOnImport, cosmetic }: ChangedFile): string {
  const some = (names: string[]): string =>
    names.slice(0, 8).join(', ') + (names.length > 8 ? ` and ${names.length - 8} more` : '');
  const notes = [
    status === 'renamed' ? `renamed from ${oldPath}` : status !== 'modified' && status,
    cosmetic && 'comments or formatting only',
    status === 'modified' && symbols.length > 0 && some(symbols),
    status !== 'deleted' && removedExports.length > 0 && `removed exports: ${some(removedExports)}`,
    runsOnImport && 'code that runs on import',
  ].filter(Boolean);
  return `  ${clean(notes.length > 0 ? `${path}: ${notes.join('; ')}` : path)}`;
}

export function diffText(diff: Diff, options: WhyOptions = {}): string {
  if (diff.changed.length + diff.unknowns.length === 0)
    return 'No changes. Commits count only when a base such as main is given.';
  const head = riskLines(plural(diff.changed.length, 'changed file'), diff, options);
  if (diff.chain) return chainText(head, diff, options);
  const changed = list({ name: 'changed', title: 'Changed', items: diff.changed, weight: 2, line: changedLine });
  return page(head, [changed, ...impactLists(diff, options)], options);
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

/** TypeScript's checker can settle calls, and only those in the files that it reads. */
const isForChecker = ({ path, confidence, kind, access }: Caller): boolean =>
  confidence === 'possible' && !access && kind !== 'overrides' && /\.[cm]?[jt]sx?$/.test(path);

export function callersText(answer: Callers, options: TextOptions & { precise?: boolean } = {}): string {
  const { bold, dim } = styleOf(options);
  const { target, callers, complete, unknowns } = answer;
  const possible = callers.filter(({ confidence }) => confidence === 'possible').length;
  const head = [
    `${bold(clean(target))}: ${callers.length - possible} exact, ${possible} possible${incompleteMark(answer)}`,
  ];
  if (!options.precise && callers.some(isForChecker)) {
    head.push(
      `To have TypeScript’s type checker settle the possible ones, ${options.reader === 'person' ? 'add --precise' : 'ask with precise=true'} (it takes seconds).`,
    );
  }
  const line = (
    { path, line, symbol, confidence, kind, callee, through, reason, access }: Caller,
    previous?: Caller,
  ): string => {
    const notes = [
      access ?? (kind !== 'calls' && kind),
      callee !== target && callee.slice(callee.indexOf('#')),
      through && `through ${through}`,
    ].filter(Boolean);
    const heading = confidence === 'possible' && reason !== previous?.reason ? `  Possible: ${reason}\n` : '';
    return `${heading}  ${clean(`${path}:${line}`)}  ${clean(symbol || '(top level)')}${notes.length > 0 ? dim(clean(` (${notes.join(', ')})`)) : ''}`;
  };
  const empty = complete
    ? 'No code in the graph calls it or refers to it.'
    : 'Its callers are outside the graph: see the unknowns.';
  return page(
    head,
    [list({ name: 'callers', title: 'Callers', items: callers, weight: 6, empty, line }), unknownList(unknowns)],
    options,
  );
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
