// The fields that are laid over their type: members of interfaces and type literals, parameter properties, and what a
// constructor in JavaScript sets on `this`. A declared property of a class is a symbol in its own right.
import type { SymbolFact } from '../../../model/facts.js';
import { pushTo } from '../../../support/collections.js';
import { Kind, type Ts, ts } from '../compiler.js';
import type { FileContext } from './context.js';
import { fingerprintFields } from './fingerprints.js';
import { assignmentIn, eachStatement, memberAccess, nameText } from './syntax.js';

type Written = [name: string | undefined, node: Ts.Node];

function typeMembers(node: Ts.Node): Written[] {
  if (ts.isIntersectionTypeNode(node) || ts.isUnionTypeNode(node)) return node.types.flatMap(typeMembers);
  if (ts.isTypeAliasDeclaration(node) || ts.isParenthesizedTypeNode(node)) return typeMembers(node.type);
  if (ts.isTypeReferenceNode(node) && /^(Readonly|Partial|Required)$/.test(nameText(node.typeName) ?? ''))
    return (node.typeArguments ?? []).flatMap(typeMembers);
  if (!ts.isInterfaceDeclaration(node) && !ts.isTypeLiteralNode(node)) return [];
  return node.members.filter(ts.isPropertySignature).map((member) => [nameText(member.name), member]);
}

export const isParameterProperty = ({ modifiers }: Ts.ParameterDeclaration): boolean =>
  modifiers?.some((modifier) => !ts.isDecorator(modifier)) ?? false;

function constructedMembers({ isJavaScript }: FileContext, node: Ts.ClassLikeDeclaration): Written[] {
  const built = node.members.filter(ts.isConstructorDeclaration).at(-1);
  const written = (built?.parameters ?? [])
    .filter(isParameterProperty)
    .map((one): Written => [nameText(one.name), one]);
  if (!isJavaScript || !built?.body) return written;
  eachStatement(built.body, (statement) => {
    const assignment = assignmentIn(statement);
    const access = assignment && memberAccess(assignment.left);
    if (access?.receiver.kind === Kind.ThisKeyword) written.push([access.name, statement]);
  });
  return written;
}

/** Call once the file has its fingerprints, which go on covering the fields. */
export function declareFields(file: FileContext): void {
  const code = new Map<SymbolFact, Ts.Node[]>();
  const byOwner = new Map<SymbolFact, SymbolFact[]>();
  for (const [declaration, owner] of file.declared) {
    // What a constructor brings about stays part of the constructor's code.
    const isConstructed = ts.isClassLike(declaration);
    for (const [short, node] of isConstructed ? constructedMembers(file, declaration) : typeMembers(declaration)) {
      const name = `${owner.name}.${short}`;
      let field = file.symbols.get(name);
      if (!short || (field && !field.isField)) continue;
      if (!field) {
        const lines = { startLine: file.lineOf(node), endLine: file.lineAt(node.end) };
        field = { name, kind: 'property', isField: true, parent: owner.name, ...lines, fingerprint: '', tokens: 0 };
        if (!isConstructed) field.implicit = true;
        file.symbols.set(name, field);
        pushTo(byOwner, owner, field);
      }
      pushTo(code, field, node);
      if (!isConstructed) file.fields.set(node, field);
    }
  }
  if (code.size === 0) return;
  fingerprintFields(file, code);
  file.facts.symbols = file.facts.symbols.flatMap((symbol) => [symbol, ...(byOwner.get(symbol) ?? [])]);
}
