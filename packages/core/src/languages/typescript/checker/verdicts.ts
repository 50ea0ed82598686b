// Asks the type checker what the uses of a member's name on a line are bound to.
import { getOrCreate, pushTo } from '../../../support/collections.js';
import { type Ts, ts } from '../compiler.js';
import { isFunctionValue, memberAccess, nameText, uncast } from '../extract/syntax.js';
import { callableNames, eachNode, lineOf, namesBeside, symbolOf } from './declarations.js';
import type { Checked } from './program.js';
import type { Question, Site, SymbolName, Verdict } from './protocol.js';

/** A member's name where it is written, and the code whose type has the member. */
interface Use {
  receiver: Ts.Node;
  at: Ts.Node;
}

const OPEN: Verdict = { open: true, bound: [], fitting: [] };

/** `receiver.name`, or `name` in a destructuring pattern. */
function useAt(node: Ts.Node): (Use & { name: string }) | undefined {
  if (!ts.isBindingElement(node) || !ts.isObjectBindingPattern(node.parent))
    return ts.isQualifiedName(node) ? undefined : memberAccess(node);
  const at = node.propertyName ?? node.name;
  const name = nameText(at);
  return name === undefined ? undefined : { receiver: node.parent, name, at };
}

/** By line and name. */
function usesIn(source: Ts.SourceFile, sites: readonly Site[]): Map<string, Use[]> {
  const names = new Set(sites.map(({ name }) => name));
  const uses = new Map<string, Use[]>();
  const mentions = new Map<string, Use[]>();
  eachNode(source, (node) => {
    const use = useAt(node);
    if (use && names.has(use.name)) {
      pushTo(uses, `${lineOf(use.at, source)} ${use.name}`, use);
      // The index puts a use that is not a call on the line where its chain starts.
      pushTo(mentions, `${lineOf(node, source)} ${use.name}`, use);
    }
  });
  return new Map([...mentions, ...uses]);
}

/** A member that holds a function declared elsewhere, as in `{ find: helper }`, stands for that function. */
function functionsBehind({ checker }: Checked, declaration: Ts.Declaration, member: Ts.Symbol): Ts.Node[] {
  const holdsName =
    ts.isShorthandPropertyAssignment(declaration) ||
    (ts.isPropertyAssignment(declaration) && !isFunctionValue(uncast(declaration.initializer)));
  if (!holdsName) return [];
  return checker
    .getTypeOfSymbol(member)
    .getCallSignatures()
    .flatMap(({ declaration: signature }) => {
      return signature && 'body' in signature && signature.body
        ? [isFunctionValue(signature) ? signature.parent : signature]
        : [];
    });
}

const isSignature = (declaration: Ts.Node): boolean =>
  ts.isTypeElement(declaration) &&
  !ts.isClassLike(declaration.parent) &&
  !ts.isObjectLiteralExpression(declaration.parent);

function judge(checked: Checked, uses: readonly Use[], name: string, fits: (required: string[]) => number[]): Verdict {
  const { checker } = checked;
  const verdict: Verdict = { open: uses.length === 0, bound: [], fitting: [] };
  for (const { receiver, at } of uses) {
    const type = checker.getApparentType(checker.getTypeAtLocation(receiver).getNonNullableType());
    const isAccess = ts.isPropertyAccessExpression(at.parent);
    const named = (isAccess ? checker.getSymbolAtLocation(at) : undefined) ?? type.getProperty(name);
    const member = named && named.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(named) : named;
    const declarations =
      member?.declarations?.filter((declaration) => !ts.isIndexSignatureDeclaration(declaration)) ?? [];
    if (!member || declarations.length === 0) {
      verdict.open = true;
      continue;
    }
    for (const declaration of declarations) {
      const meant = [declaration, ...functionsBehind(checked, declaration, member)];
      verdict.bound.push(...meant.flatMap((node) => symbolOf(checked, node) ?? []));
    }
    if (!declarations.some(isSignature)) continue;
    for (const option of type.isUnion() ? type.types : [type]) {
      const required = checker
        .getApparentType(option)
        .getProperties()
        .filter(({ flags }) => !(flags & ts.SymbolFlags.Optional));
      verdict.fitting.push(...fits(required.map((property) => property.name)));
    }
  }
  return verdict;
}

export function verdictsOn(checked: Checked, question: Question, report: (done: number) => void): Verdict[] {
  const { sites, candidates, onlyDeclaredNames } = question;
  const declared = onlyDeclaredNames ? callableNames(checked) : undefined;
  const byPath = new Map<string, Site[]>();
  for (const site of sites)
    if (!declared || declared.has(site.name) || candidates.has(site.name)) pushTo(byPath, site.path, site);
  const shapes = new Map<SymbolName, Set<string> | undefined>();
  const fitting = (name: string, required: string[]): number[] =>
    (candidates.get(name) ?? []).flatMap((candidate, position) => {
      const has = getOrCreate(shapes, candidate, () => namesBeside(checked, candidate));
      return !has || required.every((member) => has.has(member) || member in Object.prototype) ? [position] : [];
    });
  const verdicts = new Map<Site, Verdict>();
  for (const [path, inFile] of byPath) {
    const source = checked.sourceAt(path);
    if (!source) continue;
    try {
      const uses = usesIn(source, inFile);
      for (const site of inFile) {
        const { line, name } = site;
        verdicts.set(
          site,
          judge(checked, uses.get(`${line} ${name}`) ?? [], name, (required) => fitting(name, required)),
        );
      }
    } catch (error) {
      // Types nested too deeply for the checker leave this file's calls as they were.
      if (!(error instanceof RangeError)) throw error;
    }
    report(verdicts.size);
  }
  return sites.map((site) => verdicts.get(site) ?? OPEN);
}
