// The top of a file: import and export statements, CommonJS exports, and the code that runs on import.
import type { Expr } from '../../../model/expr.js';
import type { TokenDigest } from '../../../support/hash.js';
import { eitherOf } from '../../expr-maker.js';
import { Kind, type Ts, ts } from '../compiler.js';
import type { FileContext } from './context.js';
import { isAlias, isAugmentation } from './declarations.js';
import { digestLoadCode, isDeferred, noteLooseCode } from './fingerprints.js';
import { addImport } from './imports.js';
import { refer, type Walk, writtenLevels } from './references.js';
import { findDeclaration, importBindings } from './scopes.js';
import {
  assignmentIn,
  boundNames,
  commonJsExport,
  dottedName,
  hasModifier,
  isModuleCall,
  literalText,
  nameText,
  uncast,
} from './syntax.js';
import { declarationValue, valueOfNode } from './values.js';

/** The empty name sets the module's own value. */
function addExport({ facts, make }: FileContext, name: string, value: Expr): void {
  if (name === '') facts.moduleValue = eitherOf(make, [facts.moduleValue ?? value, value]);
  else facts.exports.push([name, value]);
}

function isTypeImport(statement: Ts.Node, binding: Ts.Node): boolean {
  const clause = ts.isImportDeclaration(statement) ? statement.importClause : undefined;
  return clause?.phaseModifier === Kind.TypeKeyword || Boolean((binding as Ts.ImportSpecifier).isTypeOnly);
}

function readImport(file: FileContext, node: Ts.ImportDeclaration | Ts.ImportEqualsDeclaration): void {
  const written = ts.isImportDeclaration(node)
    ? node.moduleSpecifier
    : (node.moduleReference as Ts.ExternalModuleReference).expression;
  const bindings = importBindings(node);
  const typeOnly =
    bindings.length > 0 ? bindings.every((binding) => isTypeImport(node, binding)) : isTypeImport(node, node);
  addImport(file, literalText(written), bindings.length > 0 || typeOnly ? 'static' : 'bare', node, { typeOnly });
}

function readExportList(walk: Walk, node: Ts.ExportDeclaration): void {
  const { file } = walk;
  const clause = node.exportClause;
  const elements = clause && ts.isNamedExports(clause) ? clause.elements : [];
  const specifier = literalText(node.moduleSpecifier);
  const typeOnly = node.isTypeOnly || (elements.length > 0 && elements.every((element) => element.isTypeOnly));
  addImport(file, specifier, 'reexport', node, { typeOnly });
  const module = specifier === undefined ? undefined : file.make('module', specifier);
  if (specifier !== undefined && !clause) file.facts.starExports.push(specifier);
  if (module && clause && ts.isNamespaceExport(clause)) addExport(file, clause.name.text, module);
  for (const element of elements) {
    const local = (element.propertyName ?? element.name).text;
    const declaration = findDeclaration(file, local, node, 'value') ?? findDeclaration(file, local, node, 'type');
    const value = module ? file.make('member', module, local) : declaration && declarationValue(file, declaration);
    if (!value) continue;
    if (declaration && !module) walk.used.add(declaration);
    addExport(file, element.name.text, value);
    if (value[0] !== 'symbol') refer(walk, 'reexports', value, 1, element);
  }
}

/** Exports what `node` declares, or else the thing that `value` is another name for. */
function exportValue(walk: Walk, name: string, node: Ts.Node, value: Ts.Node): void {
  const { file } = walk;
  const isNew = file.declared.has(node);
  const exported = isNew ? declarationValue(file, node) : valueOfNode(file, uncast(value));
  addExport(file, name, exported);
  if (!isNew && isAlias(value)) refer(walk, 'reexports', exported, writtenLevels(walk, uncast(value), 'value'), value);
  else walk.visit(node);
}

function readExportedObject(walk: Walk, node: Ts.ObjectLiteralExpression): void {
  for (const property of node.properties) {
    const name = nameText(property.name);
    const spread = ts.isSpreadAssignment(property) ? valueOfNode(walk.file, property.expression) : undefined;
    if (ts.isSpreadAssignment(property) && spread?.[0] === 'module') {
      walk.file.facts.starExports.push(spread[1]);
      writtenLevels(walk, property.expression, 'value');
    } else if (name) {
      exportValue(
        walk,
        name,
        property,
        ts.isPropertyAssignment(property) ? property.initializer : (property.name ?? property),
      );
    } else {
      noteLooseCode(walk.file, property);
      walk.visit(property);
    }
  }
}

/** Returns false for a statement that is not `module.exports = …` or `exports.name = …`. */
function readCommonJsExport(walk: Walk, statement: Ts.Node): boolean {
  const names: string[] = [];
  let value = statement;
  for (let step = assignmentIn(value); step; step = assignmentIn(value)) {
    const name = dottedName(step.left) === 'exports' ? '' : commonJsExport(step.left);
    if (name === undefined) return false;
    names.push(name);
    value = step.right;
  }
  for (const name of new Set(names)) {
    if (name === '' && ts.isObjectLiteralExpression(value)) readExportedObject(walk, value);
    else if (!ts.isVoidExpression(value)) exportValue(walk, name, statement, value);
  }
  return names.length > 0;
}

function exportDeclared(file: FileContext, node: Ts.Statement): void {
  const declarations = ts.isVariableStatement(node)
    ? node.declarationList.declarations.flatMap(boundNames)
    : [[nameText((node as Ts.DeclarationStatement).name) ?? 'default', node] as const];
  for (const [name, declaration] of declarations) {
    addExport(file, hasModifier(node, Kind.DefaultKeyword) ? 'default' : name, declarationValue(file, declaration));
  }
}

function callsOnLoad(node: Ts.Node): boolean {
  if (isDeferred(node) || isModuleCall(node)) return false;
  const { kind } = node as Ts.Node;
  if (kind === Kind.CallExpression || kind === Kind.NewExpression || kind === Kind.Decorator) return true;
  return kind === Kind.ClassStaticBlockDeclaration || (ts.forEachChild(node, callsOnLoad) ?? false);
}

function readVariable(file: FileContext, variable: Ts.VariableDeclaration): void {
  const { initializer } = variable;
  const symbol = file.owners.get(variable);
  if (!symbol || !initializer) return;
  // `const server = listen(handler)` may be there for what it does, not for its value.
  if (symbol.kind === 'variable' && callsOnLoad(initializer)) symbol.implicit = true;
  for (let step = assignmentIn(uncast(initializer)); step; step = assignmentIn(step.right)) {
    const name = commonJsExport(step.left);
    if (name !== undefined) addExport(file, name, file.make('symbol', symbol.name));
  }
}

function isDeclarationOrDirective(file: FileContext, node: Ts.Statement): boolean {
  const isStatement = node.kind >= Kind.FirstStatement && node.kind <= Kind.LastStatement;
  return !isStatement || ts.isVariableStatement(node) || file.owners.has(node);
}

/** Defining a table does nothing but give its value, so a change to one is no matter for all who load the file. */
const definesTables = (file: FileContext, node: Ts.Statement): boolean =>
  ts.isVariableStatement(node) && node.declarationList.declarations.every((one) => file.declared.get(one)?.table);

/** Reads one top-level statement, adding what it does on import to `load`. */
export function readStatement(walk: Walk, node: Ts.Statement, load: TokenDigest): void {
  const { file } = walk;
  let isEffect = false;
  if (hasModifier(node, Kind.ExportKeyword)) exportDeclared(file, node);
  if (ts.isImportDeclaration(node) || ts.isImportEqualsDeclaration(node)) readImport(file, node);
  else if (ts.isExportDeclaration(node)) readExportList(walk, node);
  else if (ts.isExportAssignment(node)) exportValue(walk, node.isExportEquals ? '' : 'default', node, node.expression);
  else if (!readCommonJsExport(walk, node)) {
    isEffect = !isDeclarationOrDirective(file, node) && walk.from === '';
    walk.visit(node);
  }
  if (ts.isVariableStatement(node))
    for (const variable of node.declarationList.declarations) readVariable(file, variable);
  if (ts.isModuleDeclaration(node)) addImport(file, literalText(node.name), 'mention', node, { typeOnly: true });
  if (isAugmentation(node)) noteLooseCode(file, node);
  const isBareImport = ts.isImportDeclaration(node) && !node.importClause;
  if (isEffect || isBareImport || (callsOnLoad(node) && !definesTables(file, node)))
    digestLoadCode(file, load, node, isEffect);
  const isDirective = ts.isExpressionStatement(node) && ts.isStringLiteral(node.expression);
  if (isEffect && !isDirective) file.facts.loadEffects.push(file.lineOf(node));
}

/** An import that nothing uses still ties the file to the name. */
export function referToUnusedImports(walk: Walk): void {
  for (const statement of walk.file.source.statements) {
    for (const binding of importBindings(statement)) {
      if (walk.used.has(binding) && !walk.keepsEveryUse) continue;
      walk.typeOnly = isTypeImport(statement, binding);
      refer(walk, 'names', declarationValue(walk.file, binding), 1, binding);
    }
  }
  walk.typeOnly = false;
}
