import type { Entity, KnowledgeGraph } from '../../api/types/knowledge.js';

function labelLines({ name, entityType, tags }: Entity): string[] {
  return [name, `Type: ${entityType}`, ...(tags.length > 0 ? [`Tags: ${tags.join(', ')}`] : [])];
}

function dotString(text: string): string {
  const escaped = text.replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n').replaceAll('\r', '\\r');
  return `"${escaped.replace(/[^\P{Cc}\t]/gu, '\ufffd')}"`;
}

/** Graphviz decodes character references in a label. */
const dotLabel = (text: string): string => dotString(text.replace(/&(?=#?\w+;)/g, '&amp;'));

export function toDot({ entities, relations }: KnowledgeGraph): string {
  return [
    'digraph KnowledgeGraph {',
    '  rankdir=LR;',
    '  node [shape=box, style=rounded];',
    ...entities.map((entity) => `  ${dotString(entity.name)} [label=${dotLabel(labelLines(entity).join('\n'))}];`),
    ...relations.map(
      ({ from, to, relationType }) => `  ${dotString(from)} -> ${dotString(to)} [label=${dotLabel(relationType)}];`,
    ),
    '}',
  ].join('\n');
}

const MERMAID_WORDS =
  /^(?:$|\d|(?:end|graph|flowchart|subgraph|style|class|classDef|click|call|href|linkStyle|default|direction|interpolate|_self|_blank|_parent|_top)$)/i;

/** Every character that could be syntax, HTML or Markdown becomes one of Mermaid's number codes. */
const mermaidText = (text: string): string =>
  text.replace(/[^\p{L}\p{N}\p{M} ,.:-]|:(?! )|(?<=direction) /gu, (char) => `#${char.codePointAt(0)};`) || ' ';

export function toMermaid({ entities, relations }: KnowledgeGraph): string {
  const ids = new Map<string, string>();
  const taken = new Set<string>();
  for (const { name } of entities) {
    const base = name.replace(/\W/g, '_');
    let id = MERMAID_WORDS.test(base) ? `n_${base}` : base;
    while (taken.has(id)) id += `_${taken.size}`;
    taken.add(id);
    ids.set(name, id);
  }
  return [
    'graph LR',
    ...entities.map((entity) => `  ${ids.get(entity.name)}["${labelLines(entity).map(mermaidText).join('<br/>')}"]`),
    ...relations
      .filter(({ from, to }) => ids.has(from) && ids.has(to))
      .map(({ from, to, relationType }) => `  ${ids.get(from)} -->|"${mermaidText(relationType)}"| ${ids.get(to)}`),
  ].join('\n');
}
