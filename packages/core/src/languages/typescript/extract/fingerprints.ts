// Digests of the syntax tree, which is what makes them blind to formatting and comments.
import { type SymbolFact, shortName } from '../../../model/facts.js';
import { getOrCreate, pushTo } from '../../../support/collections.js';
import { hash32, TokenDigest } from '../../../support/hash.js';
import { Kind, type Ts, ts } from '../compiler.js';
import type { FileContext } from './context.js';
import { isFunctionValue, kindTable, runsAtOnce } from './syntax.js';

// Kinds are digested by name, since their numbers change with the compiler's version.
const KIND_MARKS = new Int32Array(Kind.Count + 1);
for (const [name, kind] of Object.entries(Kind)) {
  if (typeof kind === 'number' && !/^(First|Last)/.test(name)) KIND_MARKS[kind] = hash32(name);
}
KIND_MARKS[Kind.NoSubstitutionTemplateLiteral] = hash32('StringLiteral');
const END = 1;
const SPACE = 2;
const VARIANT = 3;

/** Skipped, so that exporting a symbol or adding parentheses is no change to it. */
const SILENT = kindTable([
  Kind.ExportKeyword,
  Kind.DefaultKeyword,
  Kind.ParenthesizedExpression,
  Kind.ParenthesizedType,
  Kind.EmptyStatement,
  Kind.SemicolonClassElement,
]);

const HAS_VARIANTS = kindTable([
  Kind.ForStatement,
  Kind.PropertyAccessExpression,
  Kind.ImportClause,
  Kind.ImportSpecifier,
  Kind.ExportDeclaration,
  Kind.ExportSpecifier,
]);

/** What tells two nodes with the same children apart. */
function variantOf(node: Ts.Node): number {
  if (ts.isPropertyAccessExpression(node)) return node.flags & ts.NodeFlags.OptionalChain;
  if (ts.isForStatement(node)) return (node.initializer ? 1 : 0) + (node.condition ? 2 : 0);
  return (node as Ts.ExportSpecifier).isTypeOnly ? 1 : 0;
}

/** As JSX renders it: space at an end counts unless it holds a line break. */
function digestJsxText(digest: TokenDigest, written: string): void {
  const text = written.replace(/^\s*\n\s*|\s*\n\s*$/g, '').replace(/\s+/g, ' ');
  if (text.startsWith(' ')) digest.mark(SPACE);
  if (!text.trim()) return;
  digest.token(text.trim());
  if (text.endsWith(' ')) digest.mark(SPACE);
}

/** Digests what a node holds besides its children. Returns whether it may have children. */
function digestNode(digest: TokenDigest, node: Ts.Node, own: string, container: string): boolean {
  const { kind } = node;
  if (kind === Kind.Identifier || kind === Kind.PrivateIdentifier) {
    const text = (node as Ts.Identifier).escapedText as string;
    digest.token(text === own ? '' : text === container ? '.' : text);
    return false;
  }
  if (kind === Kind.JsxText) {
    digestJsxText(digest, (node as Ts.JsxText).text);
    return false;
  }
  if (kind >= Kind.FirstLiteralToken && kind <= Kind.LastTemplateToken) {
    // A quoted key is the same key.
    if ((node.parent as Ts.NamedDeclaration).name !== node) digest.mark(KIND_MARKS[kind] as number);
    // A tag sees a template's escapes as they were written.
    const { text, rawText } = node as Ts.TemplateLiteralLikeNode;
    digest.token(rawText?.includes('\\') ? rawText : text);
    return false;
  }
  if (kind === Kind.JsxExpression && isJsxPadding(node as Ts.JsxExpression)) {
    if ((node as Ts.JsxExpression).expression) digest.mark(SPACE);
    return false;
  }
  if (SILENT[kind]) return true;
  digest.mark(KIND_MARKS[kind] as number);
  if (kind === Kind.PrefixUnaryExpression || kind === Kind.PostfixUnaryExpression || kind === Kind.TypeOperator) {
    digest.mark(KIND_MARKS[(node as Ts.PrefixUnaryExpression).operator] as number);
  } else if (kind === Kind.HeritageClause) {
    digest.mark(KIND_MARKS[(node as Ts.HeritageClause).token] as number);
  } else if (kind === Kind.VariableDeclaration) {
    digest.mark(node.parent.flags & ts.NodeFlags.BlockScoped);
  }
  if (HAS_VARIANTS[kind]) digest.mark(VARIANT + variantOf(node));
  return kind > Kind.LastToken;
}

/** A comment in JSX, or the `{' '}` that a formatter adds when it breaks a line. */
function isJsxPadding({ expression, parent }: Ts.JsxExpression): boolean {
  return !expression || (ts.isStringLiteral(expression) && expression.text === ' ' && !ts.isJsxAttribute(parent));
}

/** The same walk sets each node's parent, which the later passes need. */
function digestSymbols(file: FileContext, loose: TokenDigest): Map<SymbolFact, TokenDigest> {
  const digests = new Map<SymbolFact, TokenDigest>();
  let digest = loose;
  let own = '';
  let container = '';
  let parent: Ts.Node = file.source;
  const descend = (node: Ts.Node): void => {
    if (!digestNode(digest, node, own, container)) {
      if (node.kind === Kind.JsxExpression)
        ts.forEachChild(node, (child) => void Object.assign(child, { parent: node }));
      return;
    }
    const above = parent;
    parent = node;
    ts.forEachChild(node, visit);
    parent = above;
    if (!SILENT[node.kind]) digest.mark(END);
  };
  const visit = (node: Ts.Node): void => {
    (node as { parent: Ts.Node }).parent = parent;
    const symbol = node.kind > Kind.LastToken ? file.owners.get(node) : undefined;
    if (!symbol) {
      descend(node);
      return;
    }
    // Beside a spread, a method's place decides which of the two wins.
    if (ts.isObjectLiteralExpression(parent) && parent.properties.some(ts.isSpreadAssignment)) digest.mark(VARIANT);
    const outer = [digest, own, container] as const;
    digest = getOrCreate(digests, symbol, () => new TokenDigest());
    own = shortName(symbol);
    container = symbol.parent ?? '';
    descend(node);
    [digest, own, container] = outer;
  };
  ts.forEachChild(file.source, visit);
  return digests;
}

/** Sets the fingerprints of the file and of its symbols. `rest` is what counts as code outside the syntax tree. */
export function fingerprintSymbols(file: FileContext, rest: { symbol?: SymbolFact; text: string }): void {
  const whole = new TokenDigest();
  const digests = digestSymbols(file, whole);
  whole.token(rest.text);
  if (rest.symbol) getOrCreate(digests, rest.symbol, () => new TokenDigest()).token(rest.text);
  // Members come after their container, so going backwards completes each before it is added to the next.
  for (const symbol of file.facts.symbols.toReversed()) {
    const digest = getOrCreate(digests, symbol, () => new TokenDigest());
    symbol.fingerprint = digest.toString();
    symbol.tokens = digest.count;
    const parent = symbol.parent === undefined ? undefined : file.symbols.get(symbol.parent);
    const outer = parent ? getOrCreate(digests, parent, () => new TokenDigest()) : whole;
    if (parent) parent.ownFingerprint ??= outer.toString();
    outer.token(`${shortName(symbol)} ${symbol.fingerprint}`);
    outer.count += digest.count;
  }
  file.facts.fingerprint = whole.toString();
}

/**
 * Inline handlers are declared after `fingerprintSymbols`, so they stay part of the fingerprints of the file and of the
 * symbols around them, which stored memory is compared with. Only `ownFingerprint` leaves them out.
 */
export function fingerprintHandlers(file: FileContext): void {
  if (file.handlers.size === 0) return;
  const digests = digestSymbols(file, new TokenDigest());
  for (const [node, around] of file.handlers) {
    const symbol = file.owners.get(node) as SymbolFact;
    const digest = digests.get(symbol) as TokenDigest;
    symbol.fingerprint = digest.toString();
    symbol.tokens = digest.count;
    if (around) around.ownFingerprint = digests.get(around)?.toString();
  }
}

/** Sets the fingerprints of fields from their code, and leaves that code out of their types' `ownFingerprint`. */
export function fingerprintFields({ owners, fields }: FileContext, code: ReadonlyMap<SymbolFact, Ts.Node[]>): void {
  const digestOf = (symbol: SymbolFact, roots: readonly Ts.Node[]): TokenDigest => {
    const digest = new TokenDigest();
    const own = shortName(symbol);
    const descend = (node: Ts.Node): void => {
      if (!digestNode(digest, node, own, symbol.parent ?? '')) return;
      ts.forEachChild(node, (child) => (owners.has(child) || fields.has(child) ? undefined : descend(child)));
      if (!SILENT[node.kind]) digest.mark(END);
    };
    roots.forEach(descend);
    return digest;
  };
  for (const [field, nodes] of code) {
    const digest = digestOf(field, nodes);
    [field.fingerprint, field.tokens] = [digest.toString(), digest.count];
  }
  const names = new Set([...fields.values()].map(({ parent }) => parent));
  const types = new Map<SymbolFact, Ts.Node[]>();
  for (const [node, type] of owners) if (names.has(type.name)) pushTo(types, type, node);
  for (const [type, nodes] of types) type.ownFingerprint = digestOf(type, nodes).toString();
}

/** Whether the code inside a node waits for a call or an instance. */
export function isDeferred(node: Ts.Node): boolean {
  if (isFunctionValue(node)) return !runsAtOnce(node);
  if (ts.isPropertyDeclaration(node)) return !node.modifiers?.some(({ kind }) => kind === Kind.StaticKeyword);
  return ts.isFunctionLike(node);
}

/** Adds code that runs on import to a digest: all of it, or all but the functions that it merely hands on. */
export function digestLoadCode(
  { handlers }: FileContext,
  digest: TokenDigest,
  root: Ts.Node,
  withFunctions: boolean,
): void {
  const visit = (node: Ts.Node): void => {
    if (withFunctions ? handlers.has(node) : isDeferred(node)) return;
    if (!digestNode(digest, node, '', '')) return;
    ts.forEachChild(node, visit);
    if (!SILENT[node.kind]) digest.mark(END);
  };
  visit(root);
}

/** Records code that is part of no symbol and does not run on import, so that a diff can tell when it changes. */
export function noteLooseCode(file: FileContext, node: Ts.Node): void {
  const { facts } = file;
  const digest = new TokenDigest();
  digestLoadCode(file, digest, node, true);
  facts.looseFingerprint = `${facts.looseFingerprint ?? ''} ${digest}`;
}
