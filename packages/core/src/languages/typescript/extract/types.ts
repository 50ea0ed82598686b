// Type annotations as expressions. Type arguments are dropped, except those of the language's own containers.
import { BUILTIN, type Expr, UNKNOWN } from '../../../model/expr.js';
import { CALL_SIGNATURE, DECLARING_TYPE } from '../../../model/members.js';
import { eitherOf } from '../../expr-maker.js';
import { Kind, type Ts, ts } from '../compiler.js';
import type { FileContext } from './context.js';
import { findDeclaration } from './scopes.js';
import { literalText, nameText } from './syntax.js';
import {
  cached,
  declarationValue,
  elementOf,
  memberOf,
  resultOf,
  signatureOf,
  thisValue,
  valueOfNode,
} from './values.js';

const SAME_AS_ARGUMENT = /^(Promise|PromiseLike|Awaited|Readonly|Partial|Required|NonNullable|NoInfer|Pick|Omit)$/;
const COLLECTION = /^((Readonly|Weak)?(Array|Set|Map)|Record|(Async)?(Iterable|IterableIterator))$/;

function isNothing(node: Ts.Node): boolean {
  const { kind } = ts.isLiteralTypeNode(node) ? node.literal : node;
  return (
    kind === Kind.UndefinedKeyword ||
    kind === Kind.NullKeyword ||
    kind === Kind.VoidKeyword ||
    kind === Kind.NeverKeyword
  );
}

/** The declaration that a type's name means, as opposed to a value of that type. */
export function typeNamed(file: FileContext, name: Ts.Node): Expr {
  if (ts.isQualifiedName(name)) return memberOf(file, typeNamed(file, name.left), name.right.text);
  if (ts.isPropertyAccessExpression(name)) return memberOf(file, typeNamed(file, name.expression), name.name.text);
  if (!ts.isIdentifier(name)) return UNKNOWN;
  const declaration = findDeclaration(file, name.text, name, 'type');
  return declaration ? declarationValue(file, declaration) : file.make('free', name.text);
}

export function instanceOf(file: FileContext, type: Expr): Expr {
  return type === UNKNOWN || type === BUILTIN ? type : file.make('instance', type);
}

function globalType(file: FileContext, name: string, typeArguments: readonly Ts.TypeNode[]): Expr | undefined {
  const first = (): Expr => typeOfNode(file, typeArguments[0]);
  if (SAME_AS_ARGUMENT.test(name)) return first();
  if (COLLECTION.test(name)) return file.make('list', typeOfNode(file, typeArguments.at(-1)));
  if (name === 'ReturnType') return resultOf(file, first());
  if (name === 'InstanceType') return instanceOf(file, first());
  return /^(Object|Function|Extract|Exclude|Parameters)$/.test(name) ? UNKNOWN : undefined;
}

export function referencedType(file: FileContext, name: Ts.Node, typeArguments: readonly Ts.TypeNode[] = []): Expr {
  if (ts.isIdentifier(name)) {
    const declaration = findDeclaration(file, name.text, name, 'type');
    const known = declaration ? localType(file, declaration) : globalType(file, name.text, typeArguments);
    if (known) return known;
  }
  return instanceOf(file, typeNamed(file, name));
}

/** A type parameter stands for its constraint, and an alias inside a function for what it names. */
function localType(file: FileContext, declaration: Ts.Node): Expr | undefined {
  if (ts.isTypeParameterDeclaration(declaration)) {
    return cached(file, declaration, () => typeOfNode(file, declaration.constraint));
  }
  if (!ts.isTypeAliasDeclaration(declaration) || file.declared.has(declaration)) return undefined;
  return cached(file, declaration, () => typeOfNode(file, declaration.type));
}

/** The members of an interface or a type literal. */
export function shapeOf(file: FileContext, members: readonly Ts.TypeElement[]): Expr {
  const byName = new Map<string, Expr[]>();
  for (const member of members) {
    if (ts.isIndexSignatureDeclaration(member) && members.length === 1) {
      return file.make('list', typeOfNode(file, member.type));
    }
    const name = ts.isCallSignatureDeclaration(member) ? CALL_SIGNATURE.name : nameText(member.name);
    if (name === undefined) continue;
    const isCallable = ts.isCallSignatureDeclaration(member) || ts.isMethodSignature(member);
    const value =
      (file.declared.has(member) ? declarationValue(file, member) : undefined) ??
      (isCallable ? signatureOf(file, member) : typeOfNode(file, (member as Ts.PropertySignature).type));
    byName.set(name, [...(byName.get(name) ?? []), value]);
  }
  // A literal among several, as in `Base & { id: string }`, is met without the alias that its fields are named after.
  const field = members.find((member) => file.fields.has(member));
  const isPart = field && ts.isTypeLiteralNode(field.parent) && !ts.isTypeAliasDeclaration(field.parent.parent);
  const owner = isPart ? file.fields.get(field)?.parent : undefined;
  if (owner) byName.set(DECLARING_TYPE.name, [file.make('symbol', owner)]);
  return file.make('object', ...[...byName].flatMap(([name, values]) => [name, eitherOf(file.make, values)]));
}

export function importedType(file: FileContext, node: Ts.ImportTypeNode): Expr {
  const specifier = ts.isLiteralTypeNode(node.argument) ? literalText(node.argument.literal) : undefined;
  if (specifier === undefined) return UNKNOWN;
  const member = (name: Ts.EntityName | undefined): Expr => {
    if (!name) return file.make('module', specifier);
    return ts.isIdentifier(name)
      ? memberOf(file, member(undefined), name.text)
      : memberOf(file, member(name.left), name.right.text);
  };
  return member(node.qualifier);
}

function anyOf(file: FileContext, types: readonly Ts.TypeNode[]): Expr {
  const options = types.filter((type) => !isNothing(type)).map((type) => typeOfNode(file, type));
  return options.length === 0 ? BUILTIN : eitherOf(file.make, options);
}

/** A value of the type that an annotation names. */
export function typeOfNode(file: FileContext, node: Ts.TypeNode | undefined): Expr {
  if (!node) return UNKNOWN;
  if (ts.isTypeReferenceNode(node)) return referencedType(file, node.typeName, node.typeArguments);
  if (node.kind <= Kind.LastKeyword) {
    const open = node.kind === Kind.AnyKeyword || node.kind === Kind.UnknownKeyword || node.kind === Kind.ObjectKeyword;
    return open ? UNKNOWN : BUILTIN;
  }
  if (ts.isUnionTypeNode(node)) return anyOf(file, node.types);
  if (ts.isArrayTypeNode(node)) return file.make('list', typeOfNode(file, node.elementType));
  if (ts.isTupleTypeNode(node)) return file.make('list', anyOf(file, node.elements));
  if (ts.isTypeLiteralNode(node)) return shapeOf(file, node.members);
  if (ts.isFunctionTypeNode(node)) return signatureOf(file, node);
  if (ts.isIntersectionTypeNode(node)) return file.make('all', ...node.types.map((type) => typeOfNode(file, type)));
  if (ts.isTypeQueryNode(node)) return valueOfNode(file, node.exprName);
  if (ts.isThisTypeNode(node)) return thisValue(file, node);
  if (ts.isRestTypeNode(node)) return elementOf(file, typeOfNode(file, node.type));
  if (ts.isParenthesizedTypeNode(node) || ts.isNamedTupleMember(node) || ts.isOptionalTypeNode(node)) {
    return typeOfNode(file, node.type);
  }
  if (ts.isTypeOperatorNode(node))
    return node.operator === Kind.ReadonlyKeyword ? typeOfNode(file, node.type) : BUILTIN;
  if (ts.isImportTypeNode(node))
    return node.isTypeOf ? importedType(file, node) : instanceOf(file, importedType(file, node));
  if (ts.isIndexedAccessTypeNode(node)) {
    const holder = typeOfNode(file, node.objectType);
    const key = ts.isLiteralTypeNode(node.indexType) ? literalText(node.indexType.literal) : undefined;
    return key === undefined ? elementOf(file, holder) : memberOf(file, holder, key);
  }
  return ts.isLiteralTypeNode(node) || ts.isTemplateLiteralTypeNode(node) || ts.isTypePredicateNode(node)
    ? BUILTIN
    : UNKNOWN;
}
