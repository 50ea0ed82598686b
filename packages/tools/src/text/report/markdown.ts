// A diff as a pull-request comment.

import type {
  Breakage,
  ChainStep,
  ChangedFile,
  Companion,
  Confidence,
  Dependent,
  Diff,
  MemoryItem,
  RiskLevel,
  Route,
  TableSite,
  TestCommand,
  Unknown,
} from '@cograph/core';
import { placeText, plural } from '@cograph/core/internal';
import { stepPhrase } from '../chain.js';
import { brokenElsewhere, marksOf, memoriesElsewhere, pathElsewhere } from '../elsewhere.js';
import { clientsOf } from '../routes.js';
import { partAtStake } from '../tables.js';
import { commandLine } from '../tests.js';
import { impactDrawing } from './diagrams.js';
import { fit, type Limits } from './drawing.js';
import { code, prose } from './markdown-text.js';
import { mermaid } from './syntax.js';

/** Lets a workflow find its earlier comment. */
const MARKER = '<!-- cograph -->';
/** GitHub takes 65,536 characters. Counting bytes is safe however it counts those, and the rest is for a workflow's own. */
const MAX_BYTES = 60_000;
/** What a section needs besides its items. */
const FRAME_BYTES = 250;
const GRAPH_LIMITS: Limits = { shapes: 16, arrows: 20 };
const MAX_OPEN_ITEMS = 10;
const MAX_BROKEN = 50;
/** A longer chain keeps half as many at each end. */
const MAX_STEPS = 8;
const LEVEL_MARKS: Record<RiskLevel, string> = { low: '🟢', medium: '🟡', high: '🟠', critical: '🔴' };
const STATUS_NOTES: Partial<Record<MemoryItem['status'], string>> = {
  missing: 'stale: its code is gone',
  changed: 'its code has changed',
  moved: 'its code has moved',
};

interface Section {
  title: string;
  items: string[];
  /** Said in place of an empty list. Without it, the section is left out. */
  empty?: string;
  /** An item at greater length, for those that there is room for. */
  inFull?: (position: number) => string;
}

function some(names: readonly string[], most = 6): string {
  return names.slice(0, most).map(code).join(', ') + (names.length > most ? ` and ${names.length - most} more` : '');
}

function withNotes(subject: string, notes: (string | false | undefined)[]): string {
  const said = notes.filter(Boolean);
  return said.length > 0 ? `${subject}: ${said.join('; ')}` : subject;
}

function changedItem(file: ChangedFile): string {
  const { path, status, oldPath, symbols, removedExports } = file;
  return withNotes(code(path), [
    oldPath ? `renamed from ${code(oldPath)}` : status !== 'modified' && status,
    file.cosmetic && 'comments or formatting only',
    (status === 'modified' || status === 'renamed') && some(symbols),
    status !== 'deleted' && removedExports.length > 0 && `**no longer exports** ${some(removedExports)}`,
    file.runsOnImport && 'code that runs on import',
  ]);
}

function chainText(chain: ChainStep[]): string {
  const say = (steps: ChainStep[]): string[] =>
    steps.map((step) => `${code(`${step.path}:${step.line}`)} ${code(stepPhrase(step))}`);
  if (chain.length <= MAX_STEPS) return say(chain).join(' → ');
  const skipped = `… ${plural(chain.length - MAX_STEPS, 'more step')}`;
  return [...say(chain.slice(0, MAX_STEPS / 2)), skipped, ...say(chain.slice(-MAX_STEPS / 2))].join(' → ');
}

function dependentItem({ path, depth, via, isTest, typeOnly, confidence }: Dependent, chain?: ChainStep[]): string {
  const marks = [
    depth === 1 ? 'direct' : `depth ${depth}`,
    isTest && 'test',
    typeOnly && 'types only',
    confidence !== 'exact' && confidence,
  ];
  return `${code(path)} (${marks.filter(Boolean).join(', ')}): ${chain ? chainText(chain) : code(via)}`;
}

function tableItem(table: Diff['tables'][number]): string {
  const { relation, confidence } = table;
  const { name, readers, writers } = partAtStake(table);
  const files = (sites: TableSite[]): string[] => [
    ...new Set(sites.flatMap(({ path, isTest, own, migration }) => (isTest || own || migration ? [] : path))),
  ];
  const verb = relation === 'defines' ? 'define' : 'write';
  return withNotes(code(name), [
    `the change ${confidence === 'possible' ? `may ${verb}` : `${verb}s`} it`,
    files(readers).length > 0 && `read in ${some(files(readers), 4)}`,
    files(writers).length > 0 && `written in ${some(files(writers), 4)}`,
  ]);
}

function routeItem(route: Route): string {
  const { method, path, handler } = route;
  const clients = clientsOf(route);
  const filesOf = (confidence: Confidence): string[] => [
    ...new Set(clients.flatMap((client) => (client.confidence === confidence ? client.path : []))),
  ];
  const [exact, possible] = [filesOf('exact'), filesOf('possible')];
  return withNotes(code(`${method} ${path}`), [
    `served at ${code(`${handler.path}:${handler.line}`)}`,
    exact.length > 0 && `requested in ${some(exact, 4)}`,
    possible.length > 0 && `possibly requested in ${some(possible, 4)}`,
    clients.length === 0 && 'no client found',
  ]);
}

function memoryItem({ kind, content, status, anchors, source }: MemoryItem): string {
  const notes = [`at ${some(anchors.map(placeText), 2)}`, STATUS_NOTES[status]].filter(Boolean);
  const label = source ? some([`${source.path}:${source.line}`], 1) : `**${kind}**`;
  return `${label}: ${prose(content, 400)} (${notes.join('; ')})`;
}

function commandItem(command: TestCommand): string {
  const line = commandLine(command);
  // A command that is cut short, or masked, would run too few tests and pass.
  return code(line).includes(line)
    ? code(line)
    : `A long ${code(command.runner)} command: \`cograph tests --run\` runs it`;
}

/** A reason has the project's names between backticks. */
function brokenItem({ path, line, symbol, reason }: Breakage): string {
  const words = reason
    .split('`')
    .map((part, at) => (at % 2 === 1 ? code(part) : part.replace(/\S(.*\S)?/s, (text) => prose(text))));
  return `${code(`${path}:${line}`)}${symbol && ` in ${code(symbol)}`}: ${words.join('')}`;
}

/** It is never folded, and the other sections share the room that it leaves. */
function brokenSection(diff: Diff): string[] {
  const broken = [...diff.broken, ...brokenElsewhere(diff)];
  const lines = linesWithin({ title: '', items: broken.slice(0, MAX_BROKEN).map(brokenItem) }, MAX_BYTES / 3);
  if (lines.length < broken.length)
    lines.push(`- … ${broken.length - lines.length} more: \`cograph diff --all\` lists them`);
  return broken.length > 0 ? [`### ❌ This change breaks ${plural(broken.length, 'place')}`, lines.join('\n')] : [];
}

function companionItem({ path, with: changed, together, of }: Companion): string {
  const what = path.endsWith('/') ? `A new file in ${code(path)}` : code(path);
  return `${what}: with ${code(changed)} in ${together} of its last ${of} commits`;
}

const unknownItem = ({ path, line, reason }: Unknown): string => `${code(`${path}:${line}`)} ${prose(reason)}`;

/** Every dependent that the heading counts. Tests come last, so that they are the first to be cut. */
function dependentSection({ dependents, totals, linked, chains = [] }: Diff): Section {
  const beyond = totals.dependents - dependents.length;
  const listed = dependents.toSorted((a, b) => Number(a.isTest) - Number(b.isTest));
  const chainOf = new Map(chains.map((chain) => [chain[0]?.path, chain]));
  return {
    title: beyond > 0 ? `What it reaches, without the ${beyond} beyond the depth limit` : 'What it reaches',
    items: listed.map((dependent) => dependentItem(dependent)),
    empty: `no other file in ${linked.length > 0 ? 'this repository' : 'the graph'}`,
    inFull(position) {
      const dependent = listed[position] as Dependent;
      return dependentItem(dependent, dependent.depth > 1 ? chainOf.get(dependent.path) : undefined);
    },
  };
}

/** A comment is public, so a repository goes by its name, and not by where it is. */
function elsewhereSection(diff: Diff): Section {
  const places = diff.elsewhere.filter(({ broken }) => !broken);
  const items = places.map((place) => {
    const marks = marksOf(place);
    const where = `${code(`${pathElsewhere(place, diff)}:${place.line}`)}${place.symbol && ` in ${code(place.symbol)}`}`;
    return `${where}${marks.length > 0 ? ` (${marks.join(', ')})` : ''}: ${code(place.via)}`;
  });
  return { title: 'What it reaches in linked repositories', items };
}

/** A personal memory is never shared, and a comment is public. Another repository's may have fewer readers than this one's. */
function memorySection(diff: Diff): Section {
  const others = memoriesElsewhere(diff).filter(({ memory }) => !memory.personal).length;
  const hint = `${plural(others, 'note')} in linked repositories, which \`cograph diff\` shows`;
  const items = diff.memories.filter(({ personal }) => !personal).map(memoryItem);
  return { title: 'Memories to know about', items: others > 0 ? [...items, hint] : items };
}

function sectionsOf(diff: Diff): Section[] {
  return [
    { title: 'Nearly always changed with these, but not this time', items: diff.companions.map(companionItem) },
    { title: 'What changed', items: diff.changed.map(changedItem) },
    dependentSection(diff),
    elsewhereSection(diff),
    { title: 'Routes', items: diff.routes.map(routeItem) },
    { title: 'Tests to run', items: diff.ranked.map(({ path, why }) => `${code(path)}: ${code(why)}`), empty: 'none' },
    { title: 'Commands that run them', items: diff.commands.map(commandItem) },
    { title: 'Tables', items: diff.tables.map(tableItem) },
    memorySection(diff),
    { title: 'Unknowns: where the graph stops', items: diff.unknowns.map(unknownItem) },
  ].filter(({ items, empty }) => items.length > 0 || empty);
}

/** An item comes in full if that leaves room for all after it, or else half of the room, so a long list names many. */
function linesWithin({ items, inFull }: Section, room: number): string[] {
  const bytesOf = (item: string): number => Buffer.byteLength(item) + 3;
  const lines: string[] = [];
  let left = room - FRAME_BYTES;
  let rest = items.reduce((bytes, item) => bytes + bytesOf(item), 0);
  for (const [at, item] of items.entries()) {
    rest -= bytesOf(item);
    const full = inFull?.(at) ?? item;
    const text = left - bytesOf(full) >= Math.min(rest, room / 2) ? full : item;
    left -= bytesOf(text);
    if (left < 0) break;
    lines.push(`- ${text}`);
  }
  return lines;
}

function sectionText(section: Section, room: number): string {
  const { title, items, empty } = section;
  if (items.length === 0) return `**${title}:** ${empty}.`;
  const lines = linesWithin(section, room);
  if (lines.length < items.length)
    lines.push(`- … ${items.length - lines.length} more: \`cograph diff --all\` lists them`);
  const summary = `<summary><b>${title}</b> (${items.length})</summary>`;
  return `<details${items.length <= MAX_OPEN_ITEMS ? ' open' : ''}>\n${summary}\n\n${lines.join('\n')}\n\n</details>`;
}

/** Each section gets an equal share, and what a short one leaves over goes to the longer ones. */
function fitSections(sections: Section[], bytes: number): string[] {
  const texts = new Map<Section, string>();
  let room = bytes;
  const claimOf = ({ items, inFull }: Section): number => (inFull ? Number.MAX_SAFE_INTEGER : items.join().length);
  for (const section of sections.toSorted((a, b) => claimOf(a) - claimOf(b))) {
    const text = sectionText(section, room / (sections.length - texts.size));
    texts.set(section, text);
    room -= Buffer.byteLength(text) + 2;
  }
  return sections.map((section) => texts.get(section) as string);
}

/** A green mark over an answer that may miss callers would read as leave to merge. */
function headline({ risk, complete, unknowns: [first] }: Diff): string {
  const verdict = `Blast radius: ${risk.level} risk (${risk.score}/100)`;
  if (complete || !first) return `### ${LEVEL_MARKS[risk.level]} ${verdict}`;
  return `### ⚠️ ${verdict}, incomplete\n\n> **This answer is incomplete.** ${unknownItem(first)}`;
}

/** The whole comment, always short enough for GitHub to take. */
export function diffMarkdown(diff: Diff): string {
  const { risk, changed, totals, tests, routes, tables, unknowns, linked } = diff;
  if (changed.length + unknowns.length === 0) return `${MARKER}\n### Blast radius: no changes`;
  const figures = [
    plural(changed.length, 'changed file'),
    `${plural(totals.dependents, 'dependent')} (${totals.direct} direct)`,
    linked.length > 0 &&
      `${plural(
        linked.reduce((sum, { files }) => sum + files, 0),
        'file',
      )} in linked repositories`,
    `${plural(tests.length, 'test file')} to run`,
    routes.length > 0 && plural(routes.length, 'route'),
    tables.length > 0 && plural(tables.length, 'table'),
  ];
  const drawing = fit(impactDrawing(diff), GRAPH_LIMITS);
  const head = [
    `${MARKER}\n${[...brokenSection(diff), headline(diff)].join('\n\n')}`,
    figures.filter(Boolean).join(' · '),
    [...risk.reasons, ...linked.flatMap(({ notices }) => notices)].map((reason) => `- ${prose(reason)}`).join('\n'),
    ...(drawing.shapes.length > 0 ? [`\`\`\`mermaid\n${mermaid(drawing)}\n\`\`\``] : []),
  ].join('\n\n');
  return [head, ...fitSections(sectionsOf(diff), MAX_BYTES - Buffer.byteLength(head))].join('\n\n');
}
