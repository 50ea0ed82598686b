// A schema's models. Only all of its files together tell whether a field is a column or a relation.
import type { FrameworkFile } from '../../model/framework-file.js';
import type { ModelField, ModelRelation } from '../../model/schema.js';
import {
  argumentAt,
  type Block,
  type Field,
  fieldsOf,
  implicitTable,
  indexedBy,
  isModel,
  keysOf,
  readBlocks,
  stringAfter,
  tableOf,
} from './blocks.js';
import { schemaFiles } from './generated.js';

type Models = Map<string, { path: string; block: Block }>;

const columnOf = ({ name, tokens }: Field): string => stringAfter(tokens, '@map') ?? name;

/** Unless it says otherwise, an optional relation loses its key and a required one forbids the delete. */
function effectOfDelete({ tokens, isOptional }: Field): ModelRelation['onDelete'] {
  const at = argumentAt(tokens, 'onDelete');
  const action = at === undefined ? (isOptional ? 'SetNull' : 'Restrict') : tokens[at];
  if (action === 'Cascade') return 'delete';
  return action === 'SetNull' || action === 'SetDefault' ? 'write' : undefined;
}

function readModel(file: FrameworkFile, block: Block, models: Models): void {
  const all = fieldsOf(block);
  const fields: ModelField[] = [];
  const relations: ModelRelation[] = [];
  for (const field of all) {
    const { name, line } = field;
    const other = models.get(field.type);
    if (!other) {
      fields.push({ name, column: columnOf(field), symbol: `${block.name}.${name}`, line });
      continue;
    }
    const key = all.find((one) => one.name === keysOf(field)[0]);
    const table = implicitTable(block, field, other.block);
    relations.push({
      name,
      to: { path: other.path, symbol: field.type },
      column: key && columnOf(key),
      onDelete: key && effectOfDelete(field),
      definesKey: key && true,
      through: table ? { table } : undefined,
    });
  }
  const constraints = [
    ...all.map((field) => ({
      line: field.line,
      names: field.tokens.includes('@id') || field.tokens.includes('@unique') ? [field.name] : keysOf(field),
    })),
    ...block.rows.map((row) => ({ line: row.line, names: indexedBy(row) })),
  ].filter(({ names }) => names.length > 0);
  file.model({ from: block.name, line: block.startLine }, { table: tableOf(block), fields, relations, constraints });
}

export function readModels(file: FrameworkFile): void {
  if (file.language !== 'Prisma') return;
  const { workspace } = file;
  const models: Models = new Map();
  for (const path of new Set([file.path, ...schemaFiles(workspace, file.path)])) {
    const blocks = workspace.memo(`prisma blocks of ${path}`, () => readBlocks(workspace.read(path) ?? ''));
    for (const block of blocks) if (isModel(block) && !models.has(block.name)) models.set(block.name, { path, block });
  }
  for (const { path, block } of models.values()) if (path === file.path) readModel(file, block, models);
}
