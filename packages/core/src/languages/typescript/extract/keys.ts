// The keys of a literal, the attributes of an element and `User['email']` name the fields of a type.
import { type Expr, UNKNOWN } from '../../../model/expr.js';
import { type Ts, ts } from '../compiler.js';
import { expectedAt } from './expected.js';
import { addReference, type Walk } from './references.js';
import { literalText, nameText } from './syntax.js';
import { typeOfNode } from './types.js';
import { valueOfNode } from './values.js';

/** What a chain of calls expects is nearly always a library's, as in `expect(a).toEqual({ … })`, and such keys are many. */
function mayBeDeclared(type: Expr, isCallee = false): boolean {
  switch (type[0]) {
    case 'symbol':
    case 'module':
      return true;
    case 'either':
    case 'all':
      return type.slice(1).some((option) => mayBeDeclared(option as Expr, isCallee));
    case 'parameter':
      return mayBeDeclared(type[1], true);
    case 'result':
      return !isCallee && mayBeDeclared(type[1]);
    case 'instance':
    case 'member':
    case 'element':
      return mayBeDeclared(type[1], isCallee);
    default:
      return false;
  }
}

function referToKeys(walk: Walk, type: Expr, entries: readonly Ts.NamedDeclaration[]): void {
  if (!mayBeDeclared(type)) return;
  for (const entry of entries) {
    const name = nameText(entry.name);
    if (name) addReference(walk, 'references', walk.file.make('member', type, name), 0, entry, true);
  }
}

export function referToLiteralKeys(walk: Walk, literal: Ts.ObjectLiteralExpression): void {
  referToKeys(walk, literal.properties.length > 0 ? expectedAt(walk.file, literal) : UNKNOWN, literal.properties);
}

export function referToAttributes(walk: Walk, { tagName, attributes }: Ts.JsxOpeningLikeElement): void {
  const { file } = walk;
  if (attributes.properties.length > 0)
    referToKeys(walk, file.make('parameter', valueOfNode(file, tagName), '0'), attributes.properties);
}

/** `User['email']`, and the keys of `Pick<User, 'email'>` and `Omit<…>`. */
export function referToTypeKeys(walk: Walk, node: Ts.Node): void {
  const isSubset = ts.isTypeReferenceNode(node) && /^(Pick|Omit)$/.test(nameText(node.typeName) ?? '');
  const [holder, keys] = ts.isIndexedAccessTypeNode(node)
    ? [node.objectType, node.indexType]
    : (isSubset && node.typeArguments) || [];
  const type = keys ? typeOfNode(walk.file, holder) : UNKNOWN;
  if (!keys || !mayBeDeclared(type)) return;
  for (const key of ts.isUnionTypeNode(keys) ? keys.types : [keys]) {
    const name = ts.isLiteralTypeNode(key) ? literalText(key.literal) : undefined;
    if (name) addReference(walk, 'references', walk.file.make('member', type, name), 0, key, false);
  }
}
