// Fields are symbols that are laid over their type. The type's shape still says what each one holds, and the type's
// fingerprint, which memory stores, still covers their code.
import { type Expr, UNKNOWN } from '../../model/expr.js';
import type { SymbolFact } from '../../model/facts.js';
import { apartFromMethods } from '../../model/fields.js';
import type { MemberKey } from '../../model/members.js';
import { pushTo } from '../../support/collections.js';
import { memberExpr } from '../expr-maker.js';
import { qualify, type SourceFile } from './file.js';
import { fingerprintFields } from './fingerprints.js';
import type { Node } from './node.js';
import { addReference, type Walk, within } from './walk.js';

export interface WrittenField {
  owner: SymbolFact;
  name: string;
  /** Its declaration, after any attributes that stand above it. */
  nodes: Node[];
  /** A method's code brings it about, as with `self.x = 1`, and that code stays the method's. */
  isAssigned?: boolean;
}

/** Call once the file has its fingerprints. Of several declarations of a field, the first gives its lines. */
export function declareFields(file: SourceFile, written: readonly WrittenField[]): void {
  const code = new Map<SymbolFact, Node[]>();
  const byOwner = new Map<SymbolFact, SymbolFact[]>();
  for (const { owner, name: short, nodes, isAssigned } of written) {
    const plain = qualify(owner.name, short);
    const rival = file.symbols.get(plain);
    const name = rival && !code.has(rival) ? apartFromMethods(plain) : plain;
    let field = file.symbols.get(name);
    if (field && isAssigned) continue;
    if (!field) {
      const [startLine, endLine] = [nodes[0]?.line ?? owner.startLine, nodes.at(-1)?.endLine ?? owner.endLine];
      field = {
        name,
        kind: 'property',
        isField: true,
        parent: owner.name,
        startLine,
        endLine,
        fingerprint: '',
        tokens: 0,
      };
      if (!isAssigned) field.implicit = true;
      if (owner.test) field.test = true;
      file.symbols.set(name, field);
      pushTo(byOwner, owner, field);
    }
    for (const node of nodes) {
      pushTo(code, field, node);
      if (!isAssigned) pushTo(file.fields, node, field);
    }
  }
  fingerprintFields(file, code);
  file.facts.symbols = file.facts.symbols.flatMap((symbol) => [symbol, ...(byOwner.get(symbol) ?? [])]);
}

/** Runs `work` once for each field that the node declares, or else for the enclosing symbol. */
export function asField<T>(walk: Walk, node: Node, work: () => T): T {
  const results = (walk.fields.get(node) ?? []).map(({ name }) => within(walk, { from: name }, work));
  return results.length > 0 ? (results[0] as T) : work();
}

/** A field that is named as a key: of a literal, which writes it, or of a pattern, which reads it. */
export function referToKey(walk: Walk, holder: Expr, key: MemberKey, at: Node, isWrite: boolean): void {
  if (holder === UNKNOWN && isWrite) return;
  addReference(walk, { kind: 'references', target: memberExpr(walk.make, holder, key), written: 0, isWrite }, at);
}
