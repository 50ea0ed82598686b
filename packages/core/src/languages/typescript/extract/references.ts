// Records the use of a name, from the symbol that the code belongs to.
import { BUILTIN, type Expr, UNKNOWN } from '../../../model/expr.js';
import type { ReferenceKind } from '../../../model/facts.js';
import { getOrCreate } from '../../../support/collections.js';
import { Kind, type Ts, ts } from '../compiler.js';
import type { FileContext } from './context.js';
import { noteModuleCall } from './imports.js';
import { findDeclaration, isImportBinding, type Meaning } from './scopes.js';
import {
  assignmentIn,
  commonJsExport,
  isModuleBinding,
  isModuleCall,
  literalText,
  memberAccess,
  nameText,
  runsAtOnce,
  unwrap,
  wrapped,
} from './syntax.js';
import { typeNamed } from './types.js';
import { valueOfNode } from './values.js';

/** Where the walk is. */
export interface Walk {
  file: FileContext;
  from: string;
  /** The code here runs as the file loads. */
  eager: boolean;
  typeOnly: boolean;
  /** The imported names that some code has used. */
  used: Set<Ts.Node>;
  /** Only the first mention of a thing in a symbol is kept; every call is. */
  mentioned: Map<string, Map<Expr, boolean>>;
  /** Later mentions are kept too, and the imports of names that are used. The index has no need of those. */
  keepsEveryUse?: boolean;
  firstJsx?: Ts.Node;
  lastJsxOwner?: string;
  /** `h` or `React`, where JSX compiles to calls of a name in scope. */
  jsxFactory?: Ts.Node;
  visit(node: Ts.Node): void;
}

function isAssignedTo(expression: Ts.Node): boolean {
  const node = wrapped(expression);
  const { parent } = node;
  if (ts.isPrefixUnaryExpression(parent) || ts.isPostfixUnaryExpression(parent))
    return parent.operator === Kind.PlusPlusToken || parent.operator === Kind.MinusMinusToken;
  if (!ts.isBinaryExpression(parent)) return ts.isDeleteExpression(parent);
  const { kind } = parent.operatorToken;
  return parent.left === node && kind >= Kind.FirstAssignment && kind <= Kind.LastAssignment;
}

export function refer(walk: Walk, kind: ReferenceKind, target: Expr, written: number, at: Ts.Node): void {
  if (written === 0 || target === BUILTIN || target === UNKNOWN) return;
  const isWrite = kind === 'references' && memberAccess(at) !== undefined && isAssignedTo(at);
  addReference(walk, kind, target, written, at, isWrite);
}

/** With no level `written`, it is a key that names a field. */
export function addReference(
  walk: Walk,
  kind: ReferenceKind,
  target: Expr,
  written: number,
  at: Ts.Node,
  isWrite: boolean,
): void {
  const { file, from, typeOnly } = walk;
  const eager = written > 0 && walk.eager && from !== '' && (kind === 'calls' || runsAtOnce(at));
  if (kind === 'references' && !eager && !walk.keepsEveryUse) {
    const place = isWrite || written === 0 ? `${from} ${isWrite} ${written === 0}` : from;
    const mentioned = getOrCreate(walk.mentioned, place, () => new Map<Expr, boolean>());
    const earlier = mentioned.get(target);
    if (target[0] === 'free' || earlier === false || (earlier && typeOnly)) return;
    mentioned.set(target, typeOnly);
  }
  file.facts.references.push({
    from,
    kind,
    line: file.lineOf(at),
    target,
    written,
    typeOnly,
    eager,
    aliased: kind === 'calls' && isAliasName(file, at),
    isWrite,
  });
}

const rootOf = (declaration: Ts.Node): Ts.Node =>
  ts.isBindingElement(declaration) ? ts.walkUpBindingElementsAndPatterns(declaration) : declaration;

/** A variable given a module, or the parameter of a callback to `import(…).then`. */
function isBoundToModule(root: Ts.Node): boolean {
  const call = root.parent.parent;
  if (ts.isParameter(root)) return ts.isCallExpression(call) && isModuleBinding(call.expression);
  return ts.isVariableDeclaration(root) && isModuleBinding(root.initializer);
}

/** A constant that is only another name for something, so that calling it calls that. */
function isLocalAlias(declaration: Ts.Node): boolean {
  const root = rootOf(declaration);
  if (isBoundToModule(root)) return true;
  if (ts.isParameter(root)) return root !== declaration;
  if (!ts.isVariableDeclaration(root) || root.type || !root.initializer) return false;
  const given = unwrap(root.initializer);
  const isName = root !== declaration || ts.isIdentifier(given) || memberAccess(given) !== undefined;
  return isName && Boolean(root.parent.flags & ts.NodeFlags.Const);
}

function isAliasName(file: FileContext, node: Ts.Node): boolean {
  const isOwnName = ts.isIdentifier(node) && (node.parent as Ts.NamedDeclaration).name !== node;
  const declaration = isOwnName ? findDeclaration(file, node.text, node, 'value') : undefined;
  if (!declaration || file.declared.has(declaration) || isImportBinding(declaration)) return false;
  const root = rootOf(declaration);
  return !isBoundToModule(root);
}

/** How many levels of a chain such as `a.b.c` name something. Whatever the chain starts from is walked too. */
export function writtenLevels(walk: Walk, chain: Ts.Node, meaning: Meaning): number {
  const { file } = walk;
  let levels = 0;
  let root = unwrap(chain);
  for (let access = memberAccess(root); access; access = memberAccess(root)) {
    levels++;
    root = unwrap(access.receiver);
  }
  if (ts.isIdentifier(root)) {
    const declaration = findDeclaration(file, root.text, root, meaning);
    if (!declaration) return meaning === 'type' ? 0 : levels + 1;
    if (file.declared.has(declaration)) return levels + 1;
    walk.used.add(declaration);
    // The graph follows a local name to what it stands for, but the line that names that is the one which binds it.
    const isFollowed = walk.keepsEveryUse ? isBoundToModule(rootOf(declaration)) : isLocalAlias(declaration);
    return isImportBinding(declaration) || isFollowed ? levels + 1 : levels;
  }
  if (isModuleCall(root)) {
    noteModuleCall(file, root, walk.eager ? undefined : walk.from);
    if (literalText(root.arguments[0]) !== undefined) return levels + 1;
    for (const argument of root.arguments) walk.visit(argument);
  } else if (root.kind === Kind.ThisKeyword) {
    return valueOfNode(file, root)[0] === 'symbol' ? levels + 1 : levels;
  } else if (root.kind !== Kind.SuperKeyword) walk.visit(root);
  return levels;
}

const isExportTarget = (node: Ts.Node): boolean => commonJsExport(node) !== undefined || nameText(node) === 'exports';

export function use(walk: Walk, chain: Ts.Node, kind: ReferenceKind, meaning: Meaning = 'value'): void {
  if (assignmentIn(chain.parent)?.left === chain && isExportTarget(chain)) return;
  const written = writtenLevels(walk, chain, meaning);
  if (written === 0) return;
  const target = meaning === 'type' ? typeNamed(walk.file, chain) : valueOfNode(walk.file, chain);
  refer(walk, kind, target, written, kind === 'calls' ? (memberAccess(unwrap(chain))?.at ?? chain) : chain);
}
