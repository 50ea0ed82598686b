// A Prisma schema's blocks and fields as symbols, which it exports as the generated client does, and its models' tables
// as keys that client calls ask for.
import { exprMaker, type MakeExpr } from '../../languages/expr-maker.js';
import { declareTable, provide } from '../../languages/sql/note.js';
import { BUILTIN, type Expr } from '../../model/expr.js';
import { emptyFacts, type FileFacts, type SymbolFact } from '../../model/facts.js';
import { TableKey } from '../../model/tables.js';
import { TokenDigest } from '../../support/hash.js';
import { linkPath } from '../query-builders/model-paths.js';
import {
  type Block,
  type Field,
  fieldsOf,
  implicitTable,
  isModel,
  isSettings,
  keysOf,
  readBlocks,
  SCALAR,
  settingOf,
  tableOf,
} from './blocks.js';
import { digestOf, ownFingerprintOfField, ownFingerprintOfModel } from './fingerprints.js';
import { CLIENT, rowExport, SCHEMA, SchemaKey } from './generated.js';
import { generatedNames } from './generated-names.js';

interface Reading {
  facts: FileFacts;
  make: MakeExpr;
  /** Without the settings. */
  blocks: Map<string, Block>;
}

/** `userProfile` for the model `UserProfile`. */
const clientName = (model: string): string => model.charAt(0).toLowerCase() + model.slice(1);

/** The export by which the schema's other files find an enum or a composite type, and no model. */
const valueExport = (name: string): string => `${name} value`;

const inSchema = ({ make }: Reading, name: string): Expr => make('member', make('module', SCHEMA), name);

function valueOfField(reading: Reading, { type, isList }: Field): Expr | undefined {
  const { make, blocks } = reading;
  if (type === 'Json') return undefined;
  if (SCALAR.test(type) || blocks.get(type)?.keyword === 'enum') return BUILTIN;
  const one = make('instance', blocks.has(type) ? make('symbol', type) : inSchema(reading, type));
  return isList ? make('list', one) : one;
}

function provideRelation({ facts, blocks }: Reading, model: Block, field: Field): void {
  const path = `${clientName(model.name)}.${field.name}`;
  const other = blocks.get(field.type);
  const between = other && implicitTable(model, field, other);
  // The table between two models is asked for as a model is, by a name without a dot.
  const joining = between?.replace('.', ' ');
  provide(facts, TableKey.relation(path), clientName(field.type));
  provide(facts, TableKey.field(path), `${model.name}.${field.name}`);
  if (keysOf(field).length === 0) provide(facts, TableKey.relation(linkPath(path)), joining ?? clientName(field.type));
  if (!between || !joining) return;
  declareTable(facts, between);
  provide(facts, TableKey.model(joining), between);
  provide(facts, TableKey.relation(path), joining);
}

function declareField(reading: Reading, block: Block, field: Field): void {
  const { facts, make, blocks } = reading;
  const { type, line, tokens } = field;
  const name = `${block.name}.${field.name}`;
  const digest = digestOf(tokens.slice(1));
  facts.symbols.push({
    name,
    kind: 'property',
    parent: block.name,
    value: valueOfField(reading, field),
    startLine: line,
    endLine: line,
    fingerprint: digest.toString(),
    ownFingerprint: ownFingerprintOfField(block, field),
    tokens: digest.count,
  });
  if (SCALAR.test(type)) return;
  const other = blocks.get(type);
  if (!other || !isModel(other)) {
    const target = other ? make('symbol', type) : inSchema(reading, valueExport(type));
    facts.references.push({ from: name, kind: 'references', line, target, written: 1 });
  }
  if (isModel(block) && (!other || isModel(other))) provideRelation(reading, block, field);
}

function declareBlock(reading: Reading, block: Block, digest: TokenDigest): void {
  const { facts, make } = reading;
  const { keyword, name, startLine, endLine } = block;
  const table = tableOf(block);
  const fields = keyword === 'enum' ? [] : fieldsOf(block);
  const traits: Pick<SymbolFact, 'kind' | 'value' | 'ownFingerprint'> =
    keyword === 'enum'
      ? { kind: 'enum', value: BUILTIN }
      : { kind: 'type', ownFingerprint: ownFingerprintOfModel(block, fields) };
  const fingerprint = digest.toString();
  facts.symbols.push({ name, ...traits, table, startLine, endLine, fingerprint, tokens: digest.count });
  if (table) {
    declareTable(facts, table);
    provide(facts, TableKey.model(clientName(name)), table);
  }
  for (const field of fields) declareField(reading, block, field);
  // None is public, since losing a public name would count as a change to the whole schema.
  const symbol = make('internal', make('symbol', name));
  facts.exports.push([name, symbol]);
  for (const other of [table ? rowExport(clientName(name)) : valueExport(name), ...generatedNames(block)])
    if (!reading.blocks.has(other)) facts.exports.push([other, symbol]);
}

/** The client's namespaces hold the same names again. What the schema does not have is the package's own. */
function standForClient({ facts, make }: Reading, settings: readonly Block[]): void {
  for (const name of ['Prisma', '$Enums']) facts.exports.push([name, make('internal', make('module', SCHEMA))]);
  facts.starExports.push(CLIENT);
  provide(facts, SchemaKey.file, settings.some(({ keyword }) => keyword === 'generator') ? 'root' : 'part');
  for (const block of settings) {
    const output = /^prisma-client(?:-js)?$/.test(settingOf(block, 'provider') ?? '') && settingOf(block, 'output');
    if (output) provide(facts, SchemaKey.output, output);
  }
}

export function extractPrisma(_path: string, text: string): FileFacts {
  const facts = emptyFacts();
  const blocks = readBlocks(text);
  const named = blocks.filter((block) => !isSettings(block)).reverse();
  const reading: Reading = { facts, make: exprMaker(), blocks: new Map(named.map((block) => [block.name, block])) };
  const [whole, settings] = [new TokenDigest(), new TokenDigest()];
  for (const block of blocks) {
    const digest = digestOf(block.rows.flatMap(({ tokens }) => tokens));
    whole.token(`${block.keyword} ${block.name} ${digest}`);
    if (isSettings(block)) settings.token(digest.toString());
    else if (reading.blocks.get(block.name) === block) declareBlock(reading, block, digest);
  }
  standForClient(reading, blocks.filter(isSettings));
  const unclosed = blocks.find(({ rows }) => rows.at(-1)?.tokens.at(-1) !== '}');
  if (unclosed) {
    const reason = `has no closing brace for ${unclosed.name}, so its tables may be misread`;
    facts.unknowns.push({ code: 'invalid_schema', line: unclosed.startLine, reason, scope: 'tables' });
  }
  facts.fingerprint = whole.toString();
  facts.loadFingerprint = settings.toString();
  return facts;
}
