// Lexical scopes: which declaration a name means at a place.
import { Kind, type Ts, ts } from '../compiler.js';
import type { FileContext, Scope } from './context.js';
import { boundNames, eachStatement, kindTable } from './syntax.js';

export type Meaning = 'value' | 'type';

const SCOPE_KINDS = kindTable([
  Kind.SourceFile,
  Kind.Block,
  Kind.ModuleBlock,
  Kind.CaseBlock,
  Kind.CatchClause,
  Kind.ForStatement,
  Kind.ForInStatement,
  Kind.ForOfStatement,
  Kind.FunctionDeclaration,
  Kind.FunctionExpression,
  Kind.ArrowFunction,
  Kind.MethodDeclaration,
  Kind.MethodSignature,
  Kind.Constructor,
  Kind.GetAccessor,
  Kind.SetAccessor,
  Kind.CallSignature,
  Kind.ConstructSignature,
  Kind.FunctionType,
  Kind.ConstructorType,
  Kind.ClassDeclaration,
  Kind.ClassExpression,
  Kind.InterfaceDeclaration,
  Kind.TypeAliasDeclaration,
  Kind.MappedType,
  Kind.ConditionalType,
]);

function declare(scope: Scope, name: Ts.Node | undefined, node: Ts.Node, meaning: Meaning | 'both'): void {
  if (!name || !ts.isIdentifier(name)) return;
  // The first declaration wins, except that an import gives way to a local name of the same meaning.
  const set = (key: string): void => {
    const earlier = scope.get(key);
    if (!earlier || isImportBinding(earlier)) scope.set(key, node);
  };
  if (meaning !== 'type') set(name.text);
  if (meaning !== 'value') set(`:${name.text}`);
}

export function isImportBinding({ kind }: Ts.Node): boolean {
  return (
    kind === Kind.ImportSpecifier ||
    kind === Kind.ImportClause ||
    kind === Kind.NamespaceImport ||
    kind === Kind.ImportEqualsDeclaration
  );
}

export function importBindings(statement: Ts.Node): (Ts.NamedDeclaration & { name?: Ts.Identifier })[] {
  if (ts.isImportEqualsDeclaration(statement)) return [statement];
  const clause = ts.isImportDeclaration(statement) ? statement.importClause : undefined;
  if (!clause) return [];
  const named = clause.namedBindings;
  return [...(clause.name ? [clause] : []), ...(named ? (ts.isNamedImports(named) ? named.elements : [named]) : [])];
}

function declareVariables(scope: Scope, list: Ts.Node | undefined): void {
  if (!list || !ts.isVariableDeclarationList(list)) return;
  for (const variable of list.declarations) for (const [name, node] of boundNames(variable)) scope.set(name, node);
}

function declareStatement(scope: Scope, node: Ts.Statement): void {
  if (ts.isVariableStatement(node)) declareVariables(scope, node.declarationList);
  else if (ts.isFunctionDeclaration(node)) declare(scope, node.name, node, 'value');
  else if (ts.isInterfaceDeclaration(node) || ts.isTypeAliasDeclaration(node)) declare(scope, node.name, node, 'type');
  else if (ts.isClassDeclaration(node) || ts.isEnumDeclaration(node) || ts.isModuleDeclaration(node)) {
    declare(scope, node.name, node, 'both');
  } else for (const binding of importBindings(node)) declare(scope, binding.name, binding, 'both');
}

function hoistVars(scope: Scope, body: Ts.Node): void {
  eachStatement(body, (statement) => {
    const list = ts.isVariableStatement(statement)
      ? statement.declarationList
      : (statement as Ts.ForStatement).initializer;
    if (list && !(list.flags & ts.NodeFlags.BlockScoped)) declareVariables(scope, list);
  });
}

function declareInferred(scope: Scope, node: Ts.Node): void {
  if (ts.isInferTypeNode(node)) declare(scope, node.typeParameter.name, node.typeParameter, 'type');
  ts.forEachChild(node, (child) => declareInferred(scope, child));
}

function buildScope(file: FileContext, node: Ts.Node): Scope {
  const scope: Scope = new Map();
  if (file.hasVar && (ts.isSourceFile(node) || (ts.isBlock(node) && ts.isFunctionLike(node.parent)))) {
    hoistVars(scope, node);
  }
  const statements = ts.isCaseBlock(node)
    ? node.clauses.flatMap((clause) => clause.statements)
    : (node as Ts.Block).statements;
  if (statements) {
    for (const statement of statements) declareStatement(scope, statement);
    return scope;
  }
  const { parameters, typeParameters } = node as Partial<Ts.SignatureDeclarationBase>;
  for (const parameter of typeParameters ?? []) declare(scope, parameter.name, parameter, 'type');
  for (const parameter of parameters ?? []) for (const [name, bound] of boundNames(parameter)) scope.set(name, bound);
  if (ts.isFunctionExpression(node) || ts.isClassExpression(node)) declare(scope, node.name, node, 'both');
  else if (ts.isMappedTypeNode(node)) declare(scope, node.typeParameter.name, node.typeParameter, 'type');
  else if (ts.isConditionalTypeNode(node)) declareInferred(scope, node.extendsType);
  else if (ts.isCatchClause(node) && node.variableDeclaration) {
    for (const [name, bound] of boundNames(node.variableDeclaration)) scope.set(name, bound);
  } else declareVariables(scope, (node as Ts.ForStatement).initializer);
  return scope;
}

export function scopeOf(file: FileContext, node: Ts.Node): Scope {
  let scope = file.scopes.get(node);
  if (!scope) {
    scope = buildScope(file, node);
    file.scopes.set(node, scope);
  }
  return scope;
}

export function findDeclaration(file: FileContext, name: string, at: Ts.Node, meaning: Meaning): Ts.Node | undefined {
  const key = meaning === 'type' ? `:${name}` : name;
  for (let node: Ts.Node | undefined = at; node; node = node.parent) {
    const found = SCOPE_KINDS[node.kind] ? scopeOf(file, node).get(key) : undefined;
    if (found) return found;
  }
  return undefined;
}
