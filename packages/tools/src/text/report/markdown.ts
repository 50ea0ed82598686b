// A diff as a pull-request comment.
import type { Anchor, ChangedFile, Dependent, Diff, MemoryItem, RiskLevel, Unknown } from '@cograph/core';
import { plural } from '@cograph/core/internal';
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

function dependentItem({ path, depth, via, typeOnly, confidence }: Dependent): string {
  const marks = [
    depth === 1 ? 'direct' : `depth ${depth}`,
    typeOnly && 'types only',
    confidence !== 'exact' && confidence,
  ];
  return `${code(path)} (${marks.filter(Boolean).join(', ')}): ${code(via)}`;
}

function tableItem({ name, readers, writers, relation, confidence }: Diff['tables'][number]): string {
  const files = (sites: typeof readers): string[] => [
    ...new Set(sites.flatMap(({ path, isTest, own, migration }) => (isTest || own || migration ? [] : path))),
  ];
  const verb = relation === 'defines' ? 'define' : 'write';
  return withNotes(code(name), [
    `the change ${confidence === 'possible' ? `may ${verb}` : `${verb}s`} it`,
    files(readers).length > 0 && `read in ${some(files(readers), 4)}`,
    files(writers).length > 0 && `written in ${some(files(writers), 4)}`,
  ]);
}

const placeOf = ({ path, symbol, table }: Anchor): string =>
  table ? `table:${table}` : `${path}${symbol ? `#${symbol}` : ''}`;

function memoryItem({ kind, content, status, anchors }: MemoryItem): string {
  const notes = [`at ${some(anchors.map(placeOf), 2)}`, STATUS_NOTES[status]].filter(Boolean);
  return `**${kind}**: ${prose(content, 400)} (${notes.join('; ')})`;
}

const unknownItem = ({ path, line, reason }: Unknown): string => `${code(`${path}:${line}`)} ${prose(reason)}`;

function sectionsOf(diff: Diff): Section[] {
  const beyond = diff.totals.dependents - diff.dependents.length;
  const sources = diff.dependents.filter(({ isTest }) => !isTest);
  const reaches = beyond > 0 ? `What it reaches, without the ${beyond} beyond the depth limit` : 'What it reaches';
  return [
    { title: 'What changed', items: diff.changed.map(changedItem) },
    { title: reaches, items: sources.map(dependentItem), empty: 'no other source file in the graph' },
    { title: 'Tests to run', items: diff.tests.map(code), empty: 'none' },
    { title: 'Tables', items: diff.tables.map(tableItem) },
    // A personal memory is never shared, and a comment is public.
    { title: 'Memories to know about', items: diff.memories.filter(({ personal }) => !personal).map(memoryItem) },
    { title: 'Unknowns: where the graph stops', items: diff.unknowns.map(unknownItem) },
  ].filter(({ items, empty }) => items.length > 0 || empty);
}

function sectionText({ title, items, empty }: Section, room: number): string {
  if (items.length === 0) return `**${title}:** ${empty}.`;
  const lines: string[] = [];
  let used = FRAME_BYTES;
  for (const item of items) {
    used += Buffer.byteLength(item) + 3;
    if (used > room) break;
    lines.push(`- ${item}`);
  }
  if (lines.length < items.length)
    lines.push(`- … ${items.length - lines.length} more: \`cograph diff --all\` lists them`);
  const summary = `<summary><b>${title}</b> (${items.length})</summary>`;
  return `<details${items.length <= MAX_OPEN_ITEMS ? ' open' : ''}>\n${summary}\n\n${lines.join('\n')}\n\n</details>`;
}

/** Each section gets an equal share, and what a short one leaves over goes to the longer ones. */
function fitSections(sections: Section[], bytes: number): string[] {
  const texts = new Map<Section, string>();
  let room = bytes;
  for (const section of sections.toSorted((a, b) => a.items.join().length - b.items.join().length)) {
    const text = sectionText(section, room / (sections.length - texts.size));
    texts.set(section, text);
    room -= Buffer.byteLength(text) + 2;
  }
  return sections.map((section) => texts.get(section) as string);
}

/** The whole comment, always short enough for GitHub to take. */
export function diffMarkdown(diff: Diff): string {
  const { risk, changed, totals, tests, tables, unknowns } = diff;
  if (changed.length + unknowns.length === 0) return `${MARKER}\n### Blast radius: no changes`;
  const figures = [
    plural(changed.length, 'changed file'),
    `${plural(totals.dependents, 'dependent')} (${totals.direct} direct)`,
    `${plural(tests.length, 'test file')} to run`,
    tables.length > 0 && plural(tables.length, 'table'),
  ];
  const drawing = fit(impactDrawing(diff), GRAPH_LIMITS);
  const head = [
    `${MARKER}\n### ${LEVEL_MARKS[risk.level]} Blast radius: ${risk.level} risk (${risk.score}/100)`,
    figures.filter(Boolean).join(' · '),
    risk.reasons.map((reason) => `- ${prose(reason)}`).join('\n'),
    ...(drawing.shapes.length > 0 ? [`\`\`\`mermaid\n${mermaid(drawing)}\n\`\`\``] : []),
  ].join('\n\n');
  return [head, ...fitSections(sectionsOf(diff), MAX_BYTES - Buffer.byteLength(head))].join('\n\n');
}
