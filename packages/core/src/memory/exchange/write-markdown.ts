import type { Entity, KnowledgeGraph, Observation } from '../../api/types/knowledge.js';
import { observationText } from '../records/load.js';
import { OBSERVATION_KINDS } from '../records/observation-kinds.js';

/** Text on one line that no Markdown reader takes for markup, HTML or a link. */
function inline(text: string): string {
  return text
    .replace(
      /[\\`*[\]<>&#|~$!@]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|:(?=\/\/)|(?<=www)\.|^[-+=]|(?<=^\d{1,9})[.)]/giu,
      '\\$&',
    )
    .replace(/[\r\n]|^\s|\s$/g, (char) => `&#${char.charCodeAt(0)};`);
}

function fenced(code: string, language = ''): string {
  const longestRun = (code.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 2);
  const fence = '`'.repeat(longestRun + 1);
  return `${fence}${language.replace(/[^\w+#-]/g, '')}\n${code}\n${fence}`;
}

function factsOf({ entityType, tags, importance, description }: Entity): string {
  const facts = [
    `- **Type:** ${inline(entityType)}`,
    tags.length > 0 && `- **Tags:** ${tags.map(inline).join(', ')}`,
    importance !== undefined && `- **Importance:** ${importance}/10`,
    description && `- **Description:** ${inline(description)}`,
  ];
  return facts.filter(Boolean).join('\n');
}

const bullets = (items: string[]): string[] => (items.length > 0 ? [items.map((item) => `- ${item}`).join('\n')] : []);

/** The whole graph: entities with their observations, then relations. */
export function toMarkdown({ entities, relations }: KnowledgeGraph): string {
  return [
    '# Knowledge graph',
    `Exported ${new Date().toISOString()}. Entities: ${entities.length}. Relations: ${relations.length}.`,
    '## Entities',
    ...entities.flatMap((entity) => [
      `### ${inline(entity.name)}`,
      factsOf(entity),
      ...(entity.observations.length > 0 ? ['Observations:'] : []),
      ...bullets(entity.observations.map(observationText).map(inline)),
    ]),
    '## Relations',
    ...bullets(relations.map(({ from, to, relationType }) => [from, relationType, to].map(inline).join(' → '))),
  ].join('\n\n');
}

function insightBlocks({ text, code, language }: Observation): string[] {
  return [...(text ? [inline(text)] : []), ...(code ? [fenced(code, language)] : [])];
}

/** Entities by name, with their observations by kind and their code fenced. */
export function toNotebook({ entities }: KnowledgeGraph): string {
  const sections = entities
    .toSorted((a, b) => (a.name < b.name ? -1 : 1))
    .flatMap((entity) => [
      `## ${inline(entity.name)}`,
      factsOf(entity),
      ...OBSERVATION_KINDS.flatMap((kind) => {
        const blocks = entity.observations.filter((observation) => observation.kind === kind).flatMap(insightBlocks);
        return blocks.length > 0 ? [`### ${kind.toUpperCase()}`, ...blocks] : [];
      }),
    ]);
  return ['# Memory', ...sections].join('\n\n');
}
