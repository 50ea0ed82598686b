// A Prisma schema's blocks as symbols, and its models' tables as keys that client calls ask for.
import { exprMaker } from '../../languages/expr-maker.js';
import { declareTable, provide } from '../../languages/sql/note.js';
import { emptyFacts, type FileFacts } from '../../model/facts.js';
import { plainName, TableKey } from '../../model/tables.js';
import { TokenDigest } from '../../support/hash.js';

interface Block {
  keyword: string;
  name: string;
  startLine: number;
  endLine: number;
  /** The tokens of each line of its body. */
  rows: { line: number; tokens: string[] }[];
}

const TOKEN = /"(?:[^"\\]|\\.)*"?|\/\/.*|\/\*|\*\/|@{0,2}[\p{L}\p{M}\p{N}_]+|\S/gu;
const KEYWORD = /^(model|view|enum|type|datasource|generator)$/;
const SCALAR = /^(String|Boolean|Int|BigInt|Float|Decimal|DateTime|Json|Bytes|Unsupported)$/;

function readBlocks(text: string): Block[] {
  const blocks: Block[] = [];
  let open: Block | undefined;
  let inComment = false;
  const isCode = (token: string): boolean => {
    const wasInComment = inComment;
    inComment = inComment ? !token.endsWith('*/') : token === '/*';
    return !wasInComment && !inComment && !token.startsWith('//');
  };
  text.split('\n').forEach((row, at) => {
    const line = at + 1;
    let tokens = (row.match(TOKEN) ?? []).filter(isCode);
    const [keyword = '', name = '', brace] = tokens;
    if (brace === '{' && KEYWORD.test(keyword)) {
      open = { keyword, name, startLine: line, endLine: line, rows: [] };
      blocks.push(open);
      tokens = tokens.slice(3);
    }
    if (!open || tokens.length === 0) return;
    open.endLine = line;
    open.rows.push({ line, tokens });
    if (tokens.at(-1) === '}') open = undefined;
  });
  return blocks;
}

function attribute({ rows }: Block, name: string): string | undefined {
  const tokens = rows.flatMap((row) => row.tokens);
  const at = tokens.indexOf(name);
  return at < 0
    ? undefined
    : tokens
        .slice(at, at + 5)
        .find((token) => token.startsWith('"'))
        ?.slice(1, -1);
}

function tableOf(block: Block): string | undefined {
  if (block.keyword !== 'model' && block.keyword !== 'view') return undefined;
  const schema = attribute(block, '@@schema');
  return plainName(`${schema ? `${schema}.` : ''}${attribute(block, '@@map') ?? block.name}`);
}

/** `userProfile` for the model `UserProfile`. */
const clientName = (model: string): string => model.charAt(0).toLowerCase() + model.slice(1);

export function extractPrisma(_path: string, text: string): FileFacts {
  const facts = emptyFacts();
  const make = exprMaker();
  const blocks = readBlocks(text);
  const valueTypes = new Set(blocks.filter(({ keyword }) => /^(enum|type)$/.test(keyword)).map(({ name }) => name));
  const [whole, settings] = [new TokenDigest(), new TokenDigest()];
  const names = new Set<string>();
  for (const block of blocks) {
    const { keyword, name, startLine, endLine, rows } = block;
    const digest = new TokenDigest();
    for (const { tokens } of rows) for (const token of tokens) digest.token(token);
    whole.token(`${keyword} ${name} ${digest}`);
    if (keyword === 'datasource' || keyword === 'generator') settings.token(digest.toString());
    if (keyword === 'datasource' || keyword === 'generator' || names.has(name)) continue;
    names.add(name);
    const table = tableOf(block);
    const kind = keyword === 'enum' ? 'enum' : 'type';
    facts.symbols.push({ name, kind, table, startLine, endLine, fingerprint: digest.toString(), tokens: digest.count });
    if (table) {
      declareTable(facts, table);
      provide(facts, TableKey.model(clientName(name)), table);
    }
    for (const { line, tokens } of keyword === 'enum' ? [] : rows) {
      const [field = '', type = ''] = tokens;
      if (!/^\p{L}/u.test(type) || SCALAR.test(type)) continue;
      if (valueTypes.has(type)) {
        facts.references.push({ from: name, kind: 'references', line, target: make('symbol', type), written: 1 });
      } else if (table) provide(facts, TableKey.relation(`${clientName(name)}.${field}`), clientName(type));
    }
  }
  const unclosed = blocks.find(({ rows }) => rows.at(-1)?.tokens.at(-1) !== '}');
  if (unclosed) {
    const reason = `has no closing brace for ${unclosed.name}, so its tables may be misread`;
    facts.unknowns.push({ code: 'invalid_schema', line: unclosed.startLine, reason, scope: 'tables' });
  }
  facts.fingerprint = whole.toString();
  facts.loadFingerprint = settings.toString();
  return facts;
}
