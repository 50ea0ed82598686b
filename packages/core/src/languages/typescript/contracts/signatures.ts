// What a function asks of its arguments, and a type of its literals.
import type { LiteralKind, Parameter, Shape, Signature } from '../../../model/contracts.js';
import { Kind, type Ts, ts } from '../compiler.js';
import type { FileContext } from '../extract/context.js';
import { findDeclaration } from '../extract/scopes.js';
import { nameText } from '../extract/syntax.js';
import { typeNamed } from '../extract/types.js';
import { ownParameters } from '../extract/values.js';

/** Undefined if one has no plain name, as a spread or an index signature has none. */
export function keysOf(entries: readonly Ts.NamedDeclaration[]): string[] | undefined {
  const keys = entries.map(({ name }) => nameText(name));
  return keys.includes(undefined) ? undefined : (keys as string[]);
}

export function requiredIn(members: readonly Ts.TypeElement[]): string[] {
  return members.flatMap(({ name, questionToken }) => (questionToken ? [] : (nameText(name) ?? [])));
}

/** The least that a value of the type has. Whatever may make keys optional, such as `Partial` or a union, adds none. */
export function shapeOfType(file: FileContext, type: Ts.TypeNode | undefined): Shape {
  const shape: Shape = { required: [], parts: [] };
  const add = (node: Ts.TypeNode | undefined): void => {
    if (!node) return;
    if (ts.isTypeLiteralNode(node)) shape.required.push(...requiredIn(node.members));
    else if (ts.isIntersectionTypeNode(node)) node.types.forEach(add);
    else if (ts.isParenthesizedTypeNode(node)) add(node.type);
    else if (ts.isTypeReferenceNode(node)) {
      const isSame = /(^|\.)(Readonly|PropsWithChildren)$/.test(node.typeName.getText(file.source));
      if (isSame) add(node.typeArguments?.[0]);
      else shape.parts.push(typeNamed(file, node.typeName));
    }
  };
  add(type);
  return shape;
}

/** Undefined for a type that may take any literal, as far as its text shows. */
function kindsOf(type: Ts.TypeNode | undefined): LiteralKind[] | undefined {
  if (!type) return undefined;
  if (ts.isUnionTypeNode(type)) {
    const options = type.types.map(kindsOf);
    return options.includes(undefined) ? undefined : (options.flat() as LiteralKind[]);
  }
  const { kind } = ts.isLiteralTypeNode(type) ? type.literal : type;
  if (kind === Kind.StringKeyword || kind === Kind.StringLiteral) return ['string'];
  if (kind === Kind.NumberKeyword || kind === Kind.NumericLiteral) return ['number'];
  if (kind === Kind.BooleanKeyword) return ['boolean'];
  if (kind === Kind.FunctionType) return ['function'];
  if (kind === Kind.UndefinedKeyword || kind === Kind.NullKeyword || kind === Kind.ArrayType) return [];
  const hasKeys = ts.isTypeLiteralNode(type) && type.members.some(({ name }) => name && nameText(name) !== 'length');
  return hasKeys ? ['object', 'function'] : undefined;
}

/** Whether the code around a use would throw, or give nonsense, without a value there. */
function needsValue(use: Ts.Node): boolean {
  const { parent } = use;
  if (ts.isPropertyAccessExpression(parent) || ts.isElementAccessExpression(parent) || ts.isCallExpression(parent))
    return parent.expression === use && !parent.questionDotToken;
  if (ts.isTemplateSpan(parent)) return true;
  const operator = ts.isBinaryExpression(parent) ? parent.operatorToken.kind : Kind.Unknown;
  return operator >= Kind.PlusToken && operator <= Kind.PercentToken;
}

function usesIn(body: Ts.Node | undefined, name: string): Ts.Node[] {
  const uses: Ts.Node[] = [];
  const visit = (node: Ts.Node): void => {
    if (!ts.isIdentifier(node)) ts.forEachChild(node, visit);
    else if (node.text === name && !(ts.isPropertyAccessExpression(node.parent) && node.parent.name === node))
      uses.push(node);
  };
  if (body) visit(body);
  return uses;
}

/** JavaScript lets any argument be left out. One is required if the function takes it apart, and never tests it. */
function isNeeded({ name }: Ts.ParameterDeclaration, body: Ts.Node | undefined): boolean {
  if (!ts.isIdentifier(name)) return true;
  const uses = usesIn(body, name.text);
  return uses.length > 0 && uses.every(needsValue);
}

/** A parameter of type `void` can be left out, and so can one whose type may turn out to be that. */
function mayBeVoid(file: FileContext, type: Ts.TypeNode | undefined): boolean {
  if (type && ts.isUnionTypeNode(type)) return type.types.some((option) => mayBeVoid(file, option));
  const name = type && ts.isTypeReferenceNode(type) ? nameText(type.typeName) : undefined;
  const declaration = type && name ? findDeclaration(file, name, type, 'type') : undefined;
  if (declaration && ts.isTypeAliasDeclaration(declaration))
    return /\bvoid\s*(\||;?$)/.test(declaration.getText(file.source));
  const isOfType = declaration && ts.isTypeParameterDeclaration(declaration) && !ts.isFunctionLike(declaration.parent);
  return type?.kind === Kind.VoidKeyword || Boolean(isOfType);
}

function labelOf({ name }: Ts.ParameterDeclaration): string {
  if (ts.isIdentifier(name)) return name.text;
  const keys = name.elements.flatMap(
    (one) => (ts.isBindingElement(one) && nameText(one.propertyName ?? one.name)) || [],
  );
  return ts.isObjectBindingPattern(name) ? `{ ${keys.join(', ')} }` : `[${keys.join(', ')}]`;
}

/** `first` is the type of the first parameter, where something outside the function gives it. */
export function signatureOf(file: FileContext, node: Ts.SignatureDeclaration, first?: Ts.TypeNode): Signature {
  const { body } = node as Ts.FunctionLikeDeclaration;
  const written = ownParameters(node);
  const parameters = written
    .filter(({ dotDotDotToken }) => !dotDotDotToken)
    .map((parameter, at): Parameter => {
      const type = parameter.type ?? (at === 0 ? first : undefined);
      const isOptional = parameter.questionToken || parameter.initializer || mayBeVoid(file, type);
      return {
        name: labelOf(parameter),
        isRequired: !isOptional && (!file.isJavaScript || isNeeded(parameter, body)),
        takes: kindsOf(type),
        shape: shapeOfType(file, type),
        keys: type && ts.isTypeLiteralNode(type) && type.members.length > 0 ? keysOf(type.members) : undefined,
      };
    });
  const takesRest = parameters.length < written.length || (file.isJavaScript && usesIn(body, 'arguments').length > 0);
  return { parameters, takesRest, isLoose: file.isJavaScript };
}
