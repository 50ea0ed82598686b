// Memories, the relations between them and the code that they are anchored to.
import type { Anchor } from '@cograph/core';
import type { PageData, PageMemory } from '../data.js';
import { type Card, lightAround, mergeWires, type Scene, type Wire } from '../graph/scene.js';
import { LOOKS } from '../icons.js';
import { pathCard } from '../layout/groups.js';
import { layerLayout } from '../layout/layers.js';
import { groupBy } from '../support.js';
import { fileId, keyOf, memoryId, type TabState, tableId } from '../tab.js';
import { memoryCard } from './parts.js';

const CARD_WIDTH = 216;
const MAX_CARDS = 28;
const MAX_ANCHORS = 2;
const MAX_WIRES = 40;

export const anchorId = ({ path, table }: Anchor): string => (table ? tableId(table) : fileId(path ?? ''));

function anchorCard(anchor: Anchor): Card {
  const { path, table } = anchor;
  const card = pathCard(anchorId(anchor), table ?? path ?? '');
  return table ? { ...card, ...LOOKS.table, caption: 'table' } : card;
}

/** The pinned memory with its neighbours; else the best of those that match, each followed by its own. */
function choose({ memories, relations }: PageData, matching: PageMemory[], state: TabState): Set<PageMemory> {
  const byName = new Map(memories.map((memory) => [memory.name, memory]));
  const ends = groupBy(
    relations.flatMap(({ from, to }) => [
      [from, to],
      [to, from],
    ]),
    ([name]) => name,
  );
  const matches = new Set(matching);
  const nearTo = ({ name }: PageMemory): PageMemory[] =>
    (ends.get(name) ?? []).flatMap(([, other = '']) => byName.get(other) ?? []);
  const pinned = byName.get(keyOf('memory', state.pinned) ?? '');
  if (pinned) return new Set([pinned, ...nearTo(pinned)]);
  const degreeOf = ({ name }: PageMemory): number => ends.get(name)?.length ?? 0;
  const best = matching.toSorted((a, b) => degreeOf(b) - degreeOf(a)).slice(0, MAX_CARDS);
  const withNear = best.flatMap((memory) => [
    memory,
    ...nearTo(memory)
      .filter((near) => matches.has(near))
      .slice(0, 5),
  ]);
  return new Set([...withNear, ...(state.query ? best.flatMap(nearTo) : [])]);
}

export function memoryScene(data: PageData, matching: PageMemory[], state: TabState): Scene & { shown: number } {
  const cards = new Map<string, Card>();
  const matches = new Set(matching);
  const anchorWires: Wire[] = [];
  let shown = 0;
  for (const memory of choose(data, matching, state)) {
    if (cards.size >= MAX_CARDS) break;
    const card = { ...memoryCard(memory), muted: !matches.has(memory) };
    cards.set(card.id, card);
    if (!card.muted) shown++;
    for (const anchor of memory.anchors.slice(0, MAX_ANCHORS)) {
      cards.set(anchorId(anchor), anchorCard(anchor));
      const tone = anchor.status === 'missing' ? 'danger' : undefined;
      anchorWires.push({ from: card.id, to: anchorId(anchor), axis: 'y', dashed: true, tone });
    }
  }
  const relationWires = data.relations
    .map(
      ({ from, to, relationType }): Wire => ({
        from: memoryId(from),
        to: memoryId(to),
        axis: 'y',
        label: relationType,
      }),
    )
    .filter(({ from, to }) => cards.has(from) && cards.has(to));
  const all = mergeWires([...anchorWires, ...relationWires]);
  const wide = [...cards.values()].map((card) => ({ ...card, width: CARD_WIDTH }));
  const layout = layerLayout(wide, all.slice(0, MAX_WIRES));
  const none = data.memoryNote ?? 'Nothing is remembered yet. Add something with “cograph memory add”.';
  return {
    shown,
    cards: layout.cards,
    wires: lightAround(state.selected, layout.wires, all),
    empty: data.memories.length > 0 ? 'No memory matches.' : none,
  };
}
