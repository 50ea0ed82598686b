// The table that a model defines, and the managers by which other models reach it.
import {
  argumentsOf,
  assignmentsIn,
  classSetting,
  keywordOf,
  lastName,
  plainString,
} from '../../languages/python/syntax.js';
import type { Node } from '../../languages/tree-sitter/node.js';

export function tableOfModel(path: string, definition: Node): string | undefined {
  const name = definition.get('name')?.text ?? '';
  const bases = argumentsOf(definition).map(lastName);
  if (bases.length === 0) return undefined;
  const meta = definition.get('body')?.children.find((node) => node.get('name')?.text === 'Meta');
  const folders = path.replace(/(^|\/)models(\/.*|\.py)$/, '').split('/');
  const isInModels = folders.join('/') !== path;
  const hasFields = assignmentsIn(definition).some((node) =>
    /^models\.(\w+Field|ForeignKey)\(/.test(node.get('right')?.text ?? ''),
  );
  const hasModelBase = bases.some((base) => /^(Abstract\w+|\w*(?<!Base|SQL)Model)$/.test(base));
  const isModel = hasFields || (hasModelBase && isInModels && /\bdjango\b/.test(definition.source.text));
  const explicit = plainString(classSetting(meta, 'db_table'));
  if (!(isModel || explicit) || ['abstract', 'proxy'].some((flag) => classSetting(meta, flag)?.type === 'true'))
    return undefined;
  const app = plainString(classSetting(meta, 'app_label')) ?? folders.at(isInModels ? -1 : -2);
  return explicit ?? (app ? `${app}_${name.toLowerCase()}` : undefined);
}

/** The names by which other models reach this one's rows: `order.item_set`, or a `related_name`. */
export function relatedManagers(definition: Node): string[] {
  const relations = assignmentsIn(definition).flatMap((assignment) => {
    const field = assignment.get('right');
    return field?.type === 'call' && /^(ForeignKey|ManyToManyField)$/.test(lastName(field)) ? [field] : [];
  });
  const usual = `${definition.get('name')?.text.toLowerCase()}_set`;
  return [...new Set(relations.map((field) => plainString(keywordOf(field, 'related_name')) ?? usual))];
}
