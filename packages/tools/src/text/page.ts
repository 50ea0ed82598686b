// Fitting lists into an answer's budget, with true totals and a way to the rest.
import type { RiskLevel } from '@cograph/core';
import { ANSWER_CHARS } from '@cograph/core/internal';

export interface Style {
  bold(text: string): string;
  dim(text: string): string;
  level(level: RiskLevel, text: string): string;
}

const PLAIN: Style = { bold: (text) => text, dim: (text) => text, level: (_, text) => text };

export interface TextOptions {
  style?: Style;
  /** Who reads it, which decides how it says to ask for more. */
  reader?: 'agent' | 'person';
  /** Show only the list of this name, from `offset` on. */
  only?: string;
  offset?: number;
  /** No budget. */
  all?: boolean;
}

export interface List<Item = unknown> {
  name: string;
  title: string;
  /** A line below the title. */
  note?: string;
  items: readonly Item[];
  line(item: Item, previous: Item | undefined): string;
  /** Its claim on the budget, against the other lists'. */
  weight: number;
  /** Said in place of an empty list. Without it, that is left out. */
  empty?: string;
  /** It takes all the room that it needs before any other list gets some. */
  comesFirst?: boolean;
  /** What stands for the list in an answer that has others too. Without it, as many items as fit. */
  digest?: Digest;
}

/** A list in short: its rows, which stand for its first items, and a word on what the rest are. */
export interface Digest {
  rows: { text: string; items: number }[];
  rest?: string;
}

export const list = <Item>(definition: List<Item>): List => definition;

export const styleOf = (options: TextOptions): Style => options.style ?? PLAIN;

const MAX_LINE = 400;

/** Names come from the project's files, so a control character in one must not reach a terminal. */
export function clean(text: string): string {
  const printable = text.replace(/\p{Cc}/gu, '\ufffd');
  return printable.length > MAX_LINE ? `${printable.slice(0, MAX_LINE)}…` : printable;
}

/** The digest of a list whose first few items say enough. */
export const firstFew = <Item>(items: readonly Item[], count: number, line: (item: Item) => string): Digest => ({
  rows: items.slice(0, count).map((item) => ({ text: line(item), items: 1 })),
});

interface Taken {
  lines: string[];
  /** The first item that no line stands for. */
  next: number;
  used: number;
}

function take({ items, line, digest }: List, start: number, room: number): Taken {
  const taken: Taken = { lines: [], next: start, used: 0 };
  while (room > 0 && taken.next < items.length) {
    const previous = taken.next > start ? items[taken.next - 1] : undefined;
    const row = digest ? digest.rows[taken.lines.length] : { text: line(items[taken.next], previous), items: 1 };
    if (!row || (taken.lines.length > 0 && taken.used + row.text.length > room)) break;
    taken.lines.push(row.text);
    taken.next += row.items;
    taken.used += row.text.length + 1;
  }
  return taken;
}

/** What a short list leaves over goes to the others. */
function share(lists: List[], offset: number, total: number): Map<List, Taken> {
  const lengthOf = ({ digest, items, weight }: List): number => (digest?.rows ?? items).length / weight;
  const others = lists.filter(({ comesFirst }) => !comesFirst).sort((a, b) => lengthOf(a) - lengthOf(b));
  const shares = new Map<List, Taken>();
  let room = total;
  let weight = others.reduce((sum, entry) => sum + entry.weight, 0);
  for (const entry of [...lists.filter(({ comesFirst }) => comesFirst), ...others]) {
    const own = entry.comesFirst ? Math.max(room, 1) : (room * entry.weight) / weight;
    const taken = take(entry, entry === lists[0] ? offset : 0, own);
    shares.set(entry, taken);
    room -= taken.used;
    if (!entry.comesFirst) weight -= entry.weight;
  }
  return shares;
}

/** The head, then each list as far as its share of the budget goes. A list that is asked for comes item by item. */
export function page(head: string[], lists: List[], options: TextOptions): string {
  const { bold, dim } = styleOf(options);
  const { only, all, offset = 0, reader = 'agent' } = options;
  const shown = lists
    .filter(({ name, items, empty }) => (only ? name === only : items.length > 0 || empty))
    .map((entry) => (only || all || offset > 0 ? { ...entry, digest: undefined } : entry));
  const room = (all ? Number.MAX_SAFE_INTEGER : ANSWER_CHARS) - head.join('\n').length - shown.length * 110;
  const shares = share(shown, offset, room);
  const sections = shown.map((entry) => {
    const { name, title, note, items, empty, digest } = entry;
    if (items.length === 0) return empty ?? `${title}: none`;
    const { lines, next } = shares.get(entry) as Taken;
    const how = reader === 'agent' ? `ask with only="${name}", offset=${next}` : 'add --all or --json';
    const what = digest?.rest && lines.length === digest.rows.length ? ` (${digest.rest})` : '';
    const rest = next < items.length ? [dim(`  … ${items.length - next} more${what}: ${how}`)] : [];
    return [bold(`${title} (${items.length})`), ...(note ? [dim(`  ${note}`)] : []), ...lines, ...rest].join('\n');
  });
  return [head.join('\n'), ...sections].join('\n\n');
}
