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
}

export const list = <Item>(definition: List<Item>): List => definition;

export const styleOf = (options: TextOptions): Style => options.style ?? PLAIN;

const MAX_LINE = 400;

/** Names come from the project's files, so a control character in one must not reach a terminal. */
export function clean(text: string): string {
  const printable = text.replace(/\p{Cc}/gu, '\ufffd');
  return printable.length > MAX_LINE ? `${printable.slice(0, MAX_LINE)}…` : printable;
}

function take({ items, line }: List, start: number, room: number): { lines: string[]; used: number } {
  const lines: string[] = [];
  let used = 0;
  for (let at = start; at < items.length; at++) {
    const text = line(items[at], at > start ? items[at - 1] : undefined);
    if (lines.length > 0 && used + text.length > room) break;
    lines.push(text);
    used += text.length + 1;
  }
  return { lines, used };
}

/** The head, then each list as far as its share of the budget goes. What a short list leaves over goes to the others. */
export function page(head: string[], lists: List[], options: TextOptions): string {
  const { bold, dim } = styleOf(options);
  const { only, offset = 0, reader = 'agent' } = options;
  const shown = lists.filter(({ name, items, empty }) => (only ? name === only : items.length > 0 || empty));
  const startOf = (entry: List): number => (entry === shown[0] ? offset : 0);
  let room = (options.all ? Number.MAX_SAFE_INTEGER : ANSWER_CHARS) - head.join('\n').length - shown.length * 110;
  let weight = shown.reduce((sum, entry) => sum + entry.weight, 0);
  const taken = new Map<List, string[]>();
  for (const entry of shown.toSorted((a, b) => a.items.length / a.weight - b.items.length / b.weight)) {
    const { lines, used } = take(entry, startOf(entry), (room * entry.weight) / weight);
    taken.set(entry, lines);
    room -= used;
    weight -= entry.weight;
  }
  const sections = shown.map((entry) => {
    const { name, title, note, items, empty } = entry;
    if (items.length === 0) return empty ?? `${title}: none`;
    const lines = taken.get(entry) ?? [];
    const next = startOf(entry) + lines.length;
    const how = reader === 'agent' ? `ask with only="${name}", offset=${next}` : 'add --all or --json';
    const rest = next < items.length ? [dim(`  … ${items.length - next} more: ${how}`)] : [];
    return [bold(`${title} (${items.length})`), ...(note ? [dim(`  ${note}`)] : []), ...lines, ...rest].join('\n');
  });
  return [head.join('\n'), ...sections].join('\n\n');
}
