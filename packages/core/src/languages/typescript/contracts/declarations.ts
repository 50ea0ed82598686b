// The contracts of a file's symbols.
import type { Contracts, Member, TypeContract } from '../../../model/contracts.js';
import type { Expr } from '../../../model/expr.js';
import type { SymbolFact } from '../../../model/facts.js';
import { getOrCreate, pushTo } from '../../../support/collections.js';
import { Kind, type Ts, ts } from '../compiler.js';
import type { FileContext } from '../extract/context.js';
import { isParameterProperty } from '../extract/fields.js';
import { assignmentIn, dottedName, hasModifier, isFunctionValue, nameText, unwrap } from '../extract/syntax.js';
import { typeNamed } from '../extract/types.js';
import { valueOfNode } from '../extract/values.js';
import { requiredIn, shapeOfType, signatureOf } from './signatures.js';

/** These give a function that is called just as the one that they wrap. */
const PASSES_ON = /(^|\.)(memo|observer|forwardRef|action)$/;
/** The types whose first argument is that of a component's props. */
const TAKES_PROPS = /(^|\.)(V?FC|FunctionComponent|(Pure)?Component)$/;

const typeNamedIn = ({ types }: Contracts, name: string): TypeContract =>
  getOrCreate(types, name, () => ({ members: [], inherits: [], promises: [], shape: { required: [], parts: [] } }));

function readValue(file: FileContext, contracts: Contracts, name: string, given: Ts.Node, props?: Ts.TypeNode): void {
  const value = unwrap(given);
  const [wrapped] =
    ts.isCallExpression(value) && PASSES_ON.test(dottedName(value.expression) ?? '') ? value.arguments : [];
  if (isFunctionValue(value)) pushTo(contracts.signatures, name, signatureOf(file, value, props));
  else if (dottedName(value)) contracts.aliases.set(name, valueOfNode(file, value));
  else if (wrapped) readValue(file, contracts, name, wrapped, (value as Ts.CallExpression).typeArguments?.[1] ?? props);
}

/** A variable, a property or an export. With a type of its own, it is called as that type says. */
function readHolder(file: FileContext, contracts: Contracts, node: Ts.Node, name: string): void {
  const { type, initializer } = node as Partial<Ts.VariableDeclaration>;
  const given = initializer ?? assignmentIn(node)?.right ?? (ts.isExportAssignment(node) ? node.expression : undefined);
  const isComponent = type && ts.isTypeReferenceNode(type) && TAKES_PROPS.test(type.typeName.getText(file.source));
  const mayChange = ts.isVariableDeclaration(node) && !(node.parent.flags & ts.NodeFlags.Const);
  if (type && ts.isFunctionTypeNode(type)) pushTo(contracts.signatures, name, signatureOf(file, type));
  else if (given && !ts.isBindingElement(node) && !mayChange && (!type || isComponent))
    readValue(file, contracts, name, given, isComponent ? type.typeArguments?.[0] : undefined);
}

function classMembers(file: FileContext, { members }: Ts.ClassLikeDeclaration): Member[] {
  const properties = members
    .filter(ts.isConstructorDeclaration)
    .flatMap(({ parameters }) => parameters.filter(isParameterProperty));
  return [...members, ...properties].flatMap((member): Member[] => {
    const name = nameText(member.name);
    if (name === undefined) return [];
    const isOptional = (member as Ts.PropertyDeclaration).questionToken !== undefined;
    return [
      {
        name,
        line: file.lineOf(member),
        isAbstract: hasModifier(member, Kind.AbstractKeyword) && !isOptional,
        overrides: hasModifier(member, Kind.OverrideKeyword),
        isPrivate: hasModifier(member, Kind.PrivateKeyword) || name.startsWith('#'),
      },
    ];
  });
}

function readClass(file: FileContext, contracts: Contracts, node: Ts.ClassLikeDeclaration, name: string): void {
  const clause = (token: Ts.SyntaxKind): readonly Ts.ExpressionWithTypeArguments[] =>
    node.heritageClauses?.find((one) => one.token === token)?.types ?? [];
  const [base] = clause(Kind.ExtendsKeyword);
  const type = typeNamedIn(contracts, name);
  type.members.push(...classMembers(file, node));
  if (base) type.inherits.push(valueOfNode(file, base.expression));
  type.promises.push(...clause(Kind.ImplementsKeyword).map(({ expression }) => typeNamed(file, expression)));
  type.isOpen ||=
    node.members.some(ts.isIndexSignatureDeclaration) ||
    (file.isJavaScript && /Object\.(assign|define\w+)\((this|\w+\.prototype)\b|\bthis\[/.test(file.source.text));
  const constructors = contracts.signatures.get(`${name}.constructor`);
  const props = base && TAKES_PROPS.test(dottedName(base.expression) ?? '') ? base.typeArguments?.[0] : undefined;
  if (constructors || !base)
    contracts.signatures.set(name, constructors ?? [{ parameters: [], isLoose: file.isJavaScript }]);
  else if (props && !hasModifier(node, Kind.Decorator)) {
    const parameters = [{ name: 'props', isRequired: false, shape: shapeOfType(file, props) }];
    contracts.signatures.set(name, [{ parameters, takesRest: true }]);
  }
  const isAbstract = hasModifier(node, Kind.AbstractKeyword) || hasModifier(node, Kind.DeclareKeyword);
  // An interface of the same name declares members that the class is taken to have.
  const isMerged = [...file.declared].some(
    ([other, symbol]) => symbol.name === name && ts.isInterfaceDeclaration(other),
  );
  if (!isAbstract && !isMerged && !file.isJavaScript)
    contracts.implementations.push({ ...type, name, line: file.lineOf(node.name ?? node) });
}

function readShape(contracts: Contracts, name: string, required: string[], parts: Expr[]): TypeContract {
  const type = typeNamedIn(contracts, name);
  type.shape?.required.push(...required);
  type.shape?.parts.push(...parts);
  type.promises.push(...parts);
  type.members.push(...required.map((member) => ({ name: member, isAbstract: true })));
  return type;
}

function readType(file: FileContext, contracts: Contracts, node: Ts.Node, { name }: SymbolFact): void {
  if (ts.isClassLike(node)) readClass(file, contracts, node, name);
  else if (ts.isEnumDeclaration(node))
    typeNamedIn(contracts, name).members.push(...node.members.map((member) => ({ name: nameText(member.name) ?? '' })));
  else if (ts.isInterfaceDeclaration(node)) {
    const bases = (node.heritageClauses?.[0]?.types ?? []).map(({ expression }) => typeNamed(file, expression));
    const type = readShape(contracts, name, requiredIn(node.members), bases);
    type.isOpen ||= node.members.some(ts.isIndexSignatureDeclaration);
  } else if (ts.isTypeAliasDeclaration(node)) {
    const { required, parts } = shapeOfType(file, node.type);
    readShape(contracts, name, required, parts).isOpen ||= /\[\w+(:| in )/.test(node.type.getText(file.source));
  }
}

export function readDeclarations(file: FileContext, contracts: Contracts): void {
  const overloaded = new Set<string>();
  for (const [node, { name }] of file.declared) {
    if (isFunctionValue(node) || ts.isAccessor(node)) continue;
    if (!ts.isFunctionLike(node)) readHolder(file, contracts, node, name);
    // The body of an overloaded function is not one of its signatures.
    else if (!('body' in node && node.body && overloaded.has(name))) {
      if (!('body' in node && node.body)) overloaded.add(name);
      pushTo(contracts.signatures, name, signatureOf(file, node));
    }
  }
  for (const [node, symbol] of file.declared) readType(file, contracts, node, symbol);
  // A constant and a type of one name are one symbol, and the type does not tell the constant's members.
  for (const [node, { name }] of file.declared) {
    const type = ts.isVariableDeclaration(node) ? contracts.types.get(name) : undefined;
    if (type) type.isOpen = true;
  }
  // Default props make optional those that the type requires.
  if (!file.source.text.includes('defaultProps')) return;
  for (const { parameters } of [...contracts.signatures.values()].flat())
    for (const parameter of parameters) parameter.shape = undefined;
}
