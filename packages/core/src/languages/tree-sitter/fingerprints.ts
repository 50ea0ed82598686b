// Digests of the syntax tree, which is what makes them blind to formatting and comments.
import { type SymbolFact, shortName } from '../../model/facts.js';
import { getOrCreate, pushTo } from '../../support/collections.js';
import { hash32, TokenDigest } from '../../support/hash.js';
import type { SourceFile } from './file.js';
import { byType, type Node, typesMatching } from './node.js';

const END = 1;
const NAME = /identifier$|^(name|constant|word)$/;
/** What a formatter may add, drop or swap. The tree's shape says all that these do. */
const PUNCTUATION = new Set([',', ';', '(', ')', '"', "'", '\n', '\0', 'string_end', 'empty_statement']);

const markOf = byType((name) => hash32(name));

/** Every key is always there, since the walk is far quicker over objects of one shape. */
interface Digesting {
  digest: TokenDigest;
  /** The symbol's own name and its container's, to which its fingerprint is blind. */
  own: string | undefined;
  container: string | undefined;
  /** The comments that change how the file is built or run. */
  directive: RegExp | undefined;
  /** Whether a node is no part of this digest. */
  skips(node: Node): boolean;
}

function isPunctuation({ type, parent }: Node, siblings: readonly Node[], at: number): boolean {
  if (!PUNCTUATION.has(type)) return false;
  // A macro's tokens have no shape but their separators.
  return !(
    parent?.type === 'token_tree' &&
    (type === ';' || (type === ',' && siblings[at + 1] !== parent.parts.at(-1)))
  );
}

const isSpace = (code: number): boolean => code === 0x20 || code === 0x0a;

/** Some grammars give part of a node's text to no child. */
function digestGap({ digest }: Digesting, { source }: Node, start: number, end: number): void {
  let first = start;
  while (first < end && isSpace(source.text.charCodeAt(first))) first++;
  const gap = first < end ? source.text.slice(first, end).trim() : '';
  if (gap) digest.token(gap);
}

function digestLeaf({ digest, own, container }: Digesting, leaf: Node): void {
  const { type } = leaf;
  if (!leaf.isNamed && type !== 'string_start') {
    digest.mark(markOf(type));
    return;
  }
  const { text } = leaf;
  if (type === 'string_start') digest.mark(hash32(text.replace(/["']/g, '').toLowerCase()));
  else if ((text === own || text === container) && NAME.test(type)) digest.token(text === own ? '' : '.');
  else digest.token(text);
}

function digestTree(digesting: Digesting, written: Node): void {
  const { digest, directive } = digesting;
  if (written.field) digest.mark(markOf(written.field));
  let node = written;
  while (node.type === 'parenthesized_expression' && node.children.length === 1) node = node.children[0] as Node;
  const { parts } = node;
  if (parts.length === 0) {
    digestLeaf(digesting, node);
    return;
  }
  digest.mark(markOf(node.type));
  let position = node.start;
  for (let at = 0; at < parts.length; at++) {
    const part = parts[at] as Node;
    if (part.source === node.source) digestGap(digesting, node, position, part.start);
    position = part.source === node.source ? part.end : node.end;
    if (part.isComment) {
      if (directive?.test(part.text)) digest.token(part.text.trim());
    } else if (!isPunctuation(part, parts, at) && !digesting.skips(part)) digestTree(digesting, part);
  }
  digestGap(digesting, node, position, node.end);
  digest.mark(END);
}

/** Adds a node's code to a digest, without the parts that `skips` picks. */
export function digestCode(digest: TokenDigest, node: Node, skips: (node: Node) => boolean = () => false): void {
  digestTree({ digest, own: undefined, container: undefined, directive: undefined, skips }, node);
}

const isImport = typesMatching(/^(import_(declaration|statement|from_statement)|use_declaration)$/);

/** Leaves out symbols, imports, and what merely wraps them, as Go's `var ( … )` does. */
function looseFingerprintOf({ root, owners }: SourceFile, directive?: RegExp): string {
  const digest = new TokenDigest();
  const skips = (node: Node): boolean =>
    owners.has(node) || isImport(node.type) || (node.children.length > 0 && node.children.every(skips));
  if (root.parts.length > 0) digestTree({ digest, own: undefined, container: undefined, directive, skips }, root);
  return digest.toString();
}

/** Sets the fingerprints of the file and of its symbols. */
export function fingerprintFile(file: SourceFile, directive?: RegExp): void {
  const { root, owners, symbols, context, facts } = file;
  facts.looseFingerprint = looseFingerprintOf(file, directive);
  const whole = new TokenDigest();
  const digests = new Map<SymbolFact, TokenDigest>();
  const digestOf = (symbol: SymbolFact): TokenDigest => getOrCreate(digests, symbol, () => new TokenDigest());
  const skips = (node: Node): boolean => owners.has(node);
  if (root.parts.length > 0)
    digestTree({ digest: whole, own: undefined, container: undefined, directive, skips }, root);
  for (const [node, sharers] of owners) {
    for (const symbol of sharers) {
      const container = symbol.parent?.split('.').at(-1);
      digestTree({ digest: digestOf(symbol), own: shortName(symbol), container, directive, skips }, node);
    }
  }
  for (const [symbol, text] of context) digestOf(symbol).mark(hash32(text));
  // A method may stand before its type, so the order is by depth.
  const byDepth = facts.symbols.map((symbol) => ({ symbol, depth: symbol.name.split('.').length }));
  for (const { symbol } of byDepth.sort((a, b) => b.depth - a.depth)) {
    const digest = digestOf(symbol);
    symbol.fingerprint = digest.toString();
    symbol.tokens = digest.count;
    const parent = symbols.get(symbol.parent ?? '');
    if (parent) parent.ownFingerprint ??= digestOf(parent).toString();
    const outer = parent ? digestOf(parent) : whole;
    outer.token(`${parent ? shortName(symbol) : symbol.name} ${symbol.fingerprint}`);
    outer.count += digest.count;
  }
  facts.fingerprint = whole.toString();
}

/** Sets the fingerprints of fields from their code, and leaves that code out of their types' `ownFingerprint`. */
export function fingerprintFields(file: SourceFile, code: ReadonlyMap<SymbolFact, Node[]>): void {
  const { owners, fields, context } = file;
  const skips = (node: Node): boolean => owners.has(node) || fields.has(node);
  const digestOf = (symbol: SymbolFact, nodes: readonly Node[]): TokenDigest => {
    const digest = new TokenDigest();
    const container = symbol.parent?.split('.').at(-1);
    for (const node of nodes)
      digestTree({ digest, own: shortName(symbol), container, directive: undefined, skips }, node);
    const around = context.get(symbol);
    if (around !== undefined) digest.mark(hash32(around));
    return digest;
  };
  for (const [field, nodes] of code) {
    const digest = digestOf(field, nodes);
    [field.fingerprint, field.tokens] = [digest.toString(), digest.count];
  }
  const names = new Set([...code.keys()].map(({ parent }) => parent));
  const types = new Map<SymbolFact, Node[]>();
  for (const [node, sharers] of owners) for (const type of sharers) if (names.has(type.name)) pushTo(types, type, node);
  for (const [type, nodes] of types) type.ownFingerprint = digestOf(type, nodes).toString();
}
