// A drawing as Mermaid or as DOT. Shapes get made-up ids, so a name is never anything but a label.
import type { Arrow, Drawing, Shape, ShapeKind } from './drawing.js';

const COLORS: Record<ShapeKind, { fill: string; stroke: string; text: string }> = {
  target: { fill: '#4f46e5', stroke: '#3730a3', text: '#ffffff' },
  file: { fill: '#eef2ff', stroke: '#a5b4fc', text: '#1e1b4b' },
  test: { fill: '#dcfce7', stroke: '#4ade80', text: '#14532d' },
  table: { fill: '#cffafe', stroke: '#22d3ee', text: '#164e63' },
};
const MAX_LABEL = 100;

/** The end of a long path says the most. */
function labelLines({ name, caption }: Shape): string[] {
  return [name, ...(caption ? [caption] : [])].map((text) => {
    const letters = [...text.replace(/[\p{Cc}\u2028\u2029]/gu, '\ufffd')];
    return letters.length > MAX_LABEL ? `…${letters.slice(-MAX_LABEL).join('')}` : letters.join('');
  });
}

function idsOf(shapes: Shape[]): (id: string) => string {
  const positions = new Map(shapes.map(({ id }, at) => [id, at]));
  return (id) => `n${positions.get(id)}`;
}

/** Mermaid reads Markdown, HTML and some keywords even in a quoted label, so all but the plainest goes as an entity. */
const mermaidText = (text: string): string =>
  text.replace(/[^\p{L}\p{N} ./,…-]|(?<=^|direction|[.-]) /gu, (letter) => `#${letter.codePointAt(0)};`);

const BRACKETS: Record<ShapeKind, [string, string]> = {
  target: ['[', ']'],
  file: ['(', ')'],
  test: ['([', '])'],
  table: ['[(', ')]'],
};

export function mermaid({ direction, shapes, arrows, note }: Drawing): string {
  const idOf = idsOf(shapes);
  const shapeLine = (shape: Shape): string => {
    const [before, after] = BRACKETS[shape.kind];
    return `${idOf(shape.id)}${before}"${labelLines(shape).map(mermaidText).join('<br/>')}"${after}:::${shape.kind}`;
  };
  const arrowLine = ({ from, to, weak, label }: Arrow): string =>
    `${idOf(from)} ${weak ? '-.->' : '-->'}${label ? `|${label}|` : ''} ${idOf(to)}`;
  const classLine = (kind: ShapeKind): string =>
    `classDef ${kind} fill:${COLORS[kind].fill},stroke:${COLORS[kind].stroke},color:${COLORS[kind].text}`;
  return [
    `flowchart ${direction}`,
    ...shapes.map(shapeLine),
    ...arrows.map(arrowLine),
    ...(note ? [`remark["${mermaidText(note)}"]`, 'style remark fill:none,stroke:none'] : []),
    ...[...new Set(shapes.map(({ kind }) => kind))].map(classLine),
  ].join('\n  ');
}

const dotText = (text: string): string => text.replace(/["\\]/g, '\\$&').replaceAll('&', '&amp;');

export function dot({ direction, shapes, arrows }: Drawing): string {
  const idOf = idsOf(shapes);
  const shapeLine = (shape: Shape): string => {
    const { fill, stroke, text } = COLORS[shape.kind];
    const label = labelLines(shape).map(dotText).join('\\n');
    const form = shape.kind === 'table' ? ', shape=cylinder' : '';
    return `${idOf(shape.id)} [label="${label}", fillcolor="${fill}", color="${stroke}", fontcolor="${text}"${form}];`;
  };
  const arrowLine = ({ from, to, weak, label }: Arrow): string => {
    const traits = [weak && 'style=dashed', label && `label="${label}"`].filter(Boolean);
    return `${idOf(from)} -> ${idOf(to)}${traits.length > 0 ? ` [${traits.join(', ')}]` : ''};`;
  };
  const lines = [
    `rankdir=${direction};`,
    'node [shape=box, style="rounded,filled", fontname="Helvetica", fontsize=11];',
    'edge [color="#94a3b8", fontname="Helvetica", fontsize=9];',
    ...shapes.map(shapeLine),
    ...arrows.map(arrowLine),
  ];
  return `digraph cograph {\n  ${lines.join('\n  ')}\n}`;
}
