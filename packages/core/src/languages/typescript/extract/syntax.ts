// Questions about a node that need no knowledge of names.
import { Kind, type Ts, ts } from '../compiler.js';

export type FunctionValue = Ts.ArrowFunction | Ts.FunctionExpression;

/** A set of kinds to index by `node.kind`, for tests that run on every node. */
export function kindTable(kinds: readonly Ts.SyntaxKind[]): Uint8Array {
  const table = new Uint8Array(Kind.Count);
  for (const kind of kinds) table[kind] = 1;
  return table;
}

export function isFunctionValue(node: Ts.Node): node is FunctionValue {
  return node.kind === Kind.ArrowFunction || node.kind === Kind.FunctionExpression;
}

export function hasModifier(node: Ts.Node, kind: Ts.SyntaxKind): boolean {
  return (node as Ts.HasModifiers).modifiers?.some((modifier) => modifier.kind === kind) ?? false;
}

function isTransparent({ kind }: Ts.Node): boolean {
  return kind === Kind.ParenthesizedExpression || kind === Kind.NonNullExpression || kind === Kind.AwaitExpression;
}

function isCast({ kind }: Ts.Node): boolean {
  return kind === Kind.AsExpression || kind === Kind.SatisfiesExpression || kind === Kind.TypeAssertionExpression;
}

/** Past parentheses, `!` and `await`. */
export function unwrap(node: Ts.Node): Ts.Node {
  let inner = node;
  while (isTransparent(inner)) inner = (inner as Ts.ParenthesizedExpression).expression;
  return inner;
}

/** As `unwrap`, and past casts. */
export function uncast(node: Ts.Node): Ts.Node {
  let inner = node;
  while (isTransparent(inner) || isCast(inner)) inner = (inner as Ts.AsExpression).expression;
  return inner;
}

/** The node with the parentheses, `!` and `await` around it. */
export function wrapped(node: Ts.Node): Ts.Node {
  let outer = node;
  while (isTransparent(outer.parent)) outer = outer.parent;
  return outer;
}

export function literalText(node: Ts.Node | undefined): string | undefined {
  return node && ts.isStringLiteralLike(node) ? node.text : undefined;
}

export function nameText(name: Ts.Node | undefined): string | undefined {
  if (!name) return undefined;
  if (ts.isComputedPropertyName(name)) return literalText(name.expression);
  return ts.isMemberName(name) || ts.isStringLiteralLike(name) || ts.isNumericLiteral(name) ? name.text : undefined;
}

/** The member that `a.b`, `a['b']` or the type name `a.b` names, and what it is a member of. */
export function memberAccess(node: Ts.Node): { receiver: Ts.Node; name: string; at: Ts.Node } | undefined {
  if (ts.isPropertyAccessExpression(node)) return { receiver: node.expression, name: node.name.text, at: node.name };
  if (ts.isQualifiedName(node)) return { receiver: node.left, name: node.right.text, at: node.right };
  if (!ts.isElementAccessExpression(node)) return undefined;
  const name = literalText(node.argumentExpression);
  return name === undefined ? undefined : { receiver: node.expression, name, at: node.argumentExpression };
}

/** `a.b.c` as text, for a chain of plain names. */
export function dottedName(node: Ts.Node): string | undefined {
  if (ts.isIdentifier(node)) return node.text;
  if (ts.isMetaProperty(node)) return 'import.meta';
  const access = memberAccess(node);
  const receiver = access && dottedName(access.receiver);
  return receiver && `${receiver}.${access?.name}`;
}

/** `import(…)`, `require(…)`, or a test runner's way past its own mock. */
export function isModuleCall(node: Ts.Node): node is Ts.CallExpression {
  if (!ts.isCallExpression(node) || node.arguments.length === 0) return false;
  const callee = node.expression;
  if (ts.isPropertyAccessExpression(callee)) return /^(import|require)Actual$/.test(callee.name.text);
  return callee.kind === Kind.ImportKeyword || (ts.isIdentifier(callee) && callee.text === 'require');
}

/** `require('x')`, `await import('x')` or a member of either: it binds a name, and declares nothing. */
export function isModuleBinding(initializer: Ts.Node | undefined): boolean {
  if (!initializer) return false;
  const node = uncast(initializer);
  if (isModuleCall(node)) return literalText(node.arguments[0]) !== undefined;
  return isModuleBinding(memberAccess(node)?.receiver);
}

export const ITERATING_METHODS = new Set(
  'map forEach filter find findLast findIndex some every flatMap sort toSorted reduce'.split(' '),
);

/** Whether a function, or a name for one, is called by the very expression that it stands in. */
export function runsAtOnce(node: Ts.Node): boolean {
  const outer = wrapped(node);
  const call = outer.parent;
  if (!ts.isCallExpression(call)) return false;
  return call.expression === outer || ITERATING_METHODS.has(memberAccess(call.expression)?.name ?? '');
}

export function assignmentIn(statement: Ts.Node): Ts.BinaryExpression | undefined {
  const node = ts.isExpressionStatement(statement) ? statement.expression : statement;
  return ts.isBinaryExpression(node) && node.operatorToken.kind === Kind.EqualsToken ? node : undefined;
}

/** The export that an assignment to this sets: a name, or the empty string for `module.exports` itself. */
export function commonJsExport(target: Ts.Node): string | undefined {
  const match = /^(?:module\.exports$|(?:module\.)?exports\.([^.]+)$)/.exec(dottedName(target) ?? '');
  return match ? (match[1] ?? '') : undefined;
}

/** Calls `visit` with each statement of a body at any depth, but not with those of the functions inside it. */
export function eachStatement(body: Ts.Node, visit: (statement: Ts.Node) => void): void {
  const descend = (node: Ts.Node): void => {
    const isStatement = node.kind >= Kind.FirstStatement && node.kind <= Kind.LastStatement;
    if (isStatement) visit(node);
    const holdsStatements =
      node.kind === Kind.Block ||
      node.kind === Kind.CaseBlock ||
      node.kind === Kind.CatchClause ||
      ts.isCaseOrDefaultClause(node);
    if (isStatement || holdsStatements) ts.forEachChild(node, descend);
  };
  ts.forEachChild(body, descend);
}

/** The declarations inside a name or a destructuring pattern. */
export function boundNames(
  declaration: Ts.VariableDeclaration | Ts.ParameterDeclaration | Ts.BindingElement,
): [name: string, declaration: Ts.Node][] {
  const { name } = declaration;
  if (ts.isIdentifier(name)) return [[name.text, declaration]];
  return [...name.elements].flatMap((element) => (ts.isBindingElement(element) ? boundNames(element) : []));
}
