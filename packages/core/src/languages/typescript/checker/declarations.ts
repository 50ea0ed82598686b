// Between the compiler's declarations and the index's symbols.
import type { Ts } from '../compiler.js';
import type { Checked, Syntax } from './checked.js';
import type { ScriptFile, SymbolName } from './protocol.js';
import { eachNode, holdsFunction, lineOf, nameText } from './syntax.js';

const declaredName = (ts: Syntax, node: Ts.Node): string | undefined =>
  nameText(ts, ts.getNameOfDeclaration(node as Ts.Declaration));

function isMethodLike(ts: Syntax, node: Ts.Node): boolean {
  if (ts.isMethodDeclaration(node) || ts.isMethodSignature(node)) return true;
  const given = ts.isPropertyDeclaration(node) || ts.isPropertyAssignment(node) ? node.initializer : undefined;
  return given !== undefined && holdsFunction(ts, given);
}

function mayBeCalled(ts: Syntax, node: Ts.Node): boolean {
  if (ts.isPropertyAssignment(node) && ts.isIdentifier(node.initializer)) return true;
  const isNamed =
    ts.isShorthandPropertyAssignment(node) || ts.isFunctionDeclaration(node) || ts.isPropertyDeclaration(node);
  return (
    isNamed || isMethodLike(ts, node) || (ts.isVariableDeclaration(node) && ts.isSourceFile(node.parent.parent.parent))
  );
}

/** It lasts as long as the state of the project that its key belongs to, and either checker may fill it. */
const callableIn = new WeakMap<ScriptFile, string[]>();

/** The names under which the project's code may be called as a member, at any depth of nesting. */
export function callableNames({ ts, reached, sourceAt }: Checked): Set<string> {
  const namesIn = (file: ScriptFile): string[] => {
    const names: string[] = [];
    const source = sourceAt(file.path);
    const note = (node: Ts.Node): void => {
      const name = mayBeCalled(ts, node) ? declaredName(ts, node) : undefined;
      if (name !== undefined) names.push(name);
    };
    if (source) eachNode(source, note);
    callableIn.set(file, names);
    return names;
  };
  return new Set(reached().flatMap((file) => callableIn.get(file) ?? namesIn(file)));
}

/** The names of the declarations around a node, outermost first. */
function namesAround(ts: Syntax, node: Ts.Node): string[] {
  const names: string[] = [];
  for (let outer = node.parent; outer; outer = outer.parent) {
    const name = ts.isExpression(outer) ? undefined : nameText(ts, (outer as Ts.NamedDeclaration).name);
    if (name) names.unshift(name);
  }
  return names;
}

/** A method that is no symbol of the index is named by the declarations around it. */
export function symbolOf({ ts, fileOf }: Checked, declaration: Ts.Node): SymbolName | undefined {
  const file = fileOf(declaration.getSourceFile());
  const name = declaredName(ts, declaration);
  if (!file || name === undefined) return undefined;
  const line = lineOf(ts.getNameOfDeclaration(declaration as Ts.Declaration) ?? declaration);
  const qualified = [...namesAround(ts, declaration), name].join('.');
  const isOverload = ts.isMethodSignature(declaration) || ts.isMethodDeclaration(declaration);
  const here = file.symbols.filter(([, start, end]) => start <= line && line <= end).map(([symbol]) => symbol);
  const symbol =
    (isOverload ? file.symbols.map(([other]) => other) : here).find((other) => other === qualified) ??
    here.find((other) => other === name || other.endsWith(`.${name}`)) ??
    (isMethodLike(ts, declaration) ? qualified : undefined);
  return symbol === undefined ? undefined : { path: file.path, symbol };
}

/** The names that an object with this member has. Undefined when they cannot all be known. */
export function namesBeside(checked: Checked, { path, symbol }: SymbolName): Set<string> | undefined {
  const { ts, checker } = checked;
  const source = checked.sourceAt(path);
  const name = symbol.slice(symbol.lastIndexOf('.') + 1);
  let member: Ts.Node | undefined;
  if (!source) return undefined;
  eachNode(source, (node) => {
    const isMember = ts.isClassElement(node) || ts.isObjectLiteralElement(node) || ts.isTypeElement(node);
    if (isMember && nameText(ts, node.name) === name && symbolOf(checked, node)?.symbol === symbol) member = node;
  });
  if (!member) return undefined;
  const holder = member.parent;
  const own = checker.getTypeAtLocation(holder);
  if (!ts.isClassLike(holder))
    return own.flags & ts.TypeFlags.Any ? undefined : new Set(own.getProperties().map((property) => property.name));
  const ownSymbol = own.getSymbol();
  if (!ownSymbol) return undefined;
  const instance = checker.getDeclaredTypeOfSymbol(ownSymbol);
  const isStatic = ts.getCombinedModifierFlags(member as Ts.Declaration) & ts.ModifierFlags.Static;
  if (!isWhollyKnown(checked, instance)) return undefined;
  return new Set(
    (isStatic ? checker.getTypeOfSymbol(ownSymbol) : instance).getProperties().map((property) => property.name),
  );
}

/** False for a class that extends something whose types are missing. */
function isWhollyKnown(checked: Checked, type: Ts.Type, depth = 0): boolean {
  const { ts } = checked;
  const declaration = checked.declarationsOf(type.getSymbol()).find(ts.isClassLike);
  if (!declaration?.heritageClauses?.some(({ token }) => token === ts.SyntaxKind.ExtendsKeyword))
    return !(type.flags & ts.TypeFlags.Any);
  const bases = checked.basesOf(type);
  return depth < 32 && bases.length > 0 && bases.every((base) => isWhollyKnown(checked, base, depth + 1));
}
