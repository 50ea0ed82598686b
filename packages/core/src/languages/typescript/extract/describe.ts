// Fills in what other files may learn from each symbol: its value, its instances' shape and its bases.
import { BUILTIN, type Expr, UNKNOWN } from '../../../model/expr.js';
import type { SymbolFact } from '../../../model/facts.js';
import { plainName } from '../../../model/tables.js';
import { firstDefined } from '../../../support/collections.js';
import { eitherOf } from '../../expr-maker.js';
import { declareTable } from '../../sql/note.js';
import { Kind, type Ts, ts } from '../compiler.js';
import { definedTable } from '../hooks.js';
import type { FileContext } from './context.js';
import { isParameterProperty } from './fields.js';
import { assignmentIn, eachStatement, memberAccess, uncast } from './syntax.js';
import { referencedType, shapeOf, typeNamed, typeOfNode } from './types.js';
import { declarationValue, heldValue, valueOfNode } from './values.js';

/** What `this.x = …` in a constructor assigns, by field. */
function assignedFields(file: FileContext, body: Ts.Node | undefined): Map<string, Expr> {
  const fields = new Map<string, Expr>();
  if (!body) return fields;
  eachStatement(body, (statement) => {
    const assignment = assignmentIn(statement);
    const access = assignment && memberAccess(assignment.left);
    if (!assignment || access?.receiver.kind !== Kind.ThisKeyword) return;
    const value = valueOfNode(file, assignment.right);
    fields.set(access.name, eitherOf(file.make, [fields.get(access.name) ?? value, value]));
  });
  return fields;
}

function describeClass(file: FileContext, node: Ts.ClassLikeDeclaration, symbol: SymbolFact): void {
  const built = node.members.filter(ts.isConstructorDeclaration).at(-1);
  const fields = assignedFields(file, built?.body);
  for (const [name, value] of file.isJavaScript ? fields : []) {
    const assignments = file.source.text.slice(node.pos, node.end).split(`this.${name} = `).length - 1;
    if (assignments > 1) fields.set(name, eitherOf(file.make, [value, UNKNOWN]));
  }
  for (const parameter of built?.parameters ?? []) {
    if (isParameterProperty(parameter) && ts.isIdentifier(parameter.name))
      fields.set(parameter.name.text, declarationValue(file, parameter));
  }
  for (const [name, value] of fields) {
    const declared = file.symbols.get(`${symbol.name}.${name}`);
    if (!declared || declared.isField) continue;
    if (declared.kind === 'property') declared.value ??= value;
    fields.delete(name);
  }
  const extended = node.heritageClauses?.find(({ token }) => token === Kind.ExtendsKeyword)?.types[0];
  const inherited =
    extended?.typeArguments && firstDefined(file.hooks.all, (hooks) => hooks.inheritedFields?.(file, extended));
  for (const [name, value] of inherited ?? []) {
    // `state = { … }` gives the field its first value, and its type is still the base's.
    const declared = file.symbols.get(`${symbol.name}.${name}`);
    if (declared && !declared.isField) declared.value = file.make('all', value, declared.value ?? value);
    else fields.set(name, value);
  }
  if (fields.size > 0) addType(file, symbol, file.make('object', ...[...fields].flat()));
  for (const { token, types } of node.heritageClauses ?? []) {
    for (const { expression } of types) {
      const base = token === Kind.ExtendsKeyword ? valueOfNode(file, expression) : typeNamed(file, expression);
      symbol.bases = [...(symbol.bases ?? []), base];
    }
  }
}

function addType(file: FileContext, symbol: SymbolFact, type: Expr): void {
  symbol.type = symbol.type ? file.make('all', symbol.type, type) : type;
}

function describeInterface(file: FileContext, node: Ts.InterfaceDeclaration, symbol: SymbolFact): void {
  addType(file, symbol, shapeOf(file, node.members));
  for (const { expression, typeArguments } of node.heritageClauses?.[0]?.types ?? []) {
    const base = referencedType(file, expression, typeArguments);
    if (base[0] === 'instance') symbol.bases = [...(symbol.bases ?? []), base[1]];
    else addType(file, symbol, base);
  }
}

function describeValue(file: FileContext, node: Ts.Node, symbol: SymbolFact): void {
  const given = assignmentIn(node)?.right ?? (ts.isExportAssignment(node) ? node.expression : undefined);
  const value = given ? valueOfNode(file, given) : heldValue(file, node);
  // The body of an overloaded function is not one of its signatures.
  if (value === UNKNOWN || (symbol.value && ts.isFunctionLike(node) && 'body' in node && node.body)) return;
  symbol.value = symbol.value && ts.isFunctionLike(node) ? eitherOf(file.make, [symbol.value, value]) : value;
  if (!ts.isVariableDeclaration(node) || !node.initializer) return;
  const table = definedTable(file, node.initializer);
  if (table) declareTable(file.facts, table);
  symbol.table = table && plainName(table);
  // An object that is declared to be of some interface implements it.
  const promised = ts.isSatisfiesExpression(node.initializer) ? typeOfNode(file, node.initializer.type) : value;
  if (promised[0] === 'instance' && ts.isObjectLiteralExpression(uncast(node.initializer)))
    symbol.bases = [promised[1]];
}

export function describeSymbols(file: FileContext): void {
  const classes: [Ts.ClassLikeDeclaration, SymbolFact][] = [];
  for (const [node, symbol] of file.declared) {
    if (ts.isClassLike(node)) classes.push([node, symbol]);
    else if (ts.isInterfaceDeclaration(node)) describeInterface(file, node, symbol);
    else if (ts.isTypeAliasDeclaration(node)) addType(file, symbol, typeOfNode(file, node.type));
    else if (ts.isEnumDeclaration(node) || symbol.test) symbol.value = symbol.type = BUILTIN;
    else if (
      file.owners.has(node) &&
      symbol.kind !== 'class' &&
      !ts.isModuleDeclaration(node) &&
      !ts.isSetAccessor(node)
    ) {
      describeValue(file, node, symbol);
    }
  }
  // Last, because a field's own annotation outranks what the constructor puts in it.
  for (const [node, symbol] of classes) describeClass(file, node, symbol);
}
