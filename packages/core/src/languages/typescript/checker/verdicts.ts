// Asks the type checker what the uses of a member's name on a line are bound to.
import { getOrCreate, pushTo } from '../../../support/collections.js';
import { once } from '../../../support/lazy.js';
import type { Ts } from '../compiler.js';
import type { Checked, Syntax } from './checked.js';
import { callableNames, namesBeside, symbolOf } from './declarations.js';
import type { Question, Site, SymbolName, Verdict } from './protocol.js';
import { eachNode, holdsFunction, isFunction, lineOf, nameText, touching } from './syntax.js';

/** A member's name where it is written, and the code whose type has the member. */
interface Use {
  receiver: Ts.Node;
  at: Ts.Node;
}

const OPEN: Verdict = { open: true, bound: [], fitting: [] };

/** `receiver.name`, `receiver['name']`, or `name` in a destructuring pattern. */
function useAt(ts: Syntax, node: Ts.Node): Use | undefined {
  if (ts.isPropertyAccessExpression(node)) return { receiver: node.expression, at: node.name };
  if (ts.isElementAccessExpression(node) && ts.isStringLiteralLike(node.argumentExpression))
    return { receiver: node.expression, at: node.argumentExpression };
  if (!ts.isBindingElement(node) || !ts.isObjectBindingPattern(node.parent)) return undefined;
  return { receiver: node.parent, at: node.propertyName ?? node.name };
}

/** By line and name. */
function usesIn(ts: Syntax, source: Ts.SourceFile, sites: readonly Site[]): Map<string, Use[]> {
  const names = new Set(sites.map(({ name }) => name));
  const lines = sites.map(({ line }) => line);
  const uses = new Map<string, Use[]>();
  const mentions = new Map<string, Use[]>();
  const note = (node: Ts.Node): void => {
    const use = useAt(ts, node);
    const name = nameText(ts, use?.at);
    if (use && name !== undefined && names.has(name)) {
      pushTo(uses, `${lineOf(use.at, source)} ${name}`, use);
      // The index puts a use that is not a call on the line where its chain starts.
      pushTo(mentions, `${lineOf(node, source)} ${name}`, use);
    }
  };
  eachNode(source, note, touching(source, lines));
  return new Map([...mentions, ...uses]);
}

/** A member that holds a function declared elsewhere, as in `{ find: helper }`, stands for that function. */
function functionsBehind(
  { ts, checker, declarationOf }: Checked,
  declaration: Ts.Declaration,
  member: Ts.Symbol,
): Ts.Node[] {
  const holdsName =
    ts.isShorthandPropertyAssignment(declaration) ||
    (ts.isPropertyAssignment(declaration) && !holdsFunction(ts, declaration.initializer));
  if (!holdsName) return [];
  return checker
    .getTypeOfSymbol(member)
    .getCallSignatures()
    .flatMap((signature) => {
      const written = declarationOf(signature);
      return written && 'body' in written && written.body ? [isFunction(ts, written) ? written.parent : written] : [];
    });
}

const isSignature = (ts: Syntax, declaration: Ts.Node): boolean =>
  ts.isTypeElement(declaration) &&
  !ts.isClassLike(declaration.parent) &&
  !ts.isObjectLiteralExpression(declaration.parent);

/** Which candidates have all of these members. Undefined when there are no candidates. */
type Fits = ((required: string[]) => number[]) | undefined;

function judge(checked: Checked, uses: readonly Use[], name: string, fits: Fits): Verdict {
  const { ts, checker } = checked;
  const verdict: Verdict = { open: uses.length === 0, bound: [], fitting: [] };
  for (const { receiver, at } of uses) {
    const typeOf = once(() => checker.getApparentType(checker.getTypeAtLocation(receiver).getNonNullableType()));
    const isAccess = ts.isPropertyAccessExpression(at.parent);
    const named = (isAccess ? checker.getSymbolAtLocation(at) : undefined) ?? typeOf().getProperty(name);
    const member = named && named.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(named) : named;
    const declarations = checked.declarationsOf(member).filter((one) => !ts.isIndexSignatureDeclaration(one));
    if (!member || declarations.length === 0) {
      verdict.open = true;
      continue;
    }
    for (const declaration of declarations) {
      const meant = [declaration, ...functionsBehind(checked, declaration, member)];
      verdict.bound.push(...meant.flatMap((node) => symbolOf(checked, node) ?? []));
    }
    if (!fits || !declarations.some((one) => isSignature(ts, one))) continue;
    for (const option of checked.optionsOf(typeOf())) {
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
      const uses = usesIn(checked.ts, source, inFile);
      for (const site of inFile) {
        const { line, name } = site;
        const fits: Fits = candidates.has(name) ? (required) => fitting(name, required) : undefined;
        verdicts.set(site, judge(checked, uses.get(`${line} ${name}`) ?? [], name, fits));
      }
    } catch (error) {
      // Types nested too deeply for the checker leave this file's calls as they were.
      if (!(error instanceof RangeError)) throw error;
    }
    report(verdicts.size);
  }
  return sites.map((site) => verdicts.get(site) ?? OPEN);
}
