// Small questions about a node of either compiler. Those of `extract/` know only the one, and load it.
import type { Ts } from '../compiler.js';
import type { Syntax } from './checked.js';

export function lineOf(node: Ts.Node, source: Ts.SourceFile = node.getSourceFile()): number {
  return source.getLineAndCharacterOfPosition(node.getStart(source)).line + 1;
}

/** It does not enter a node for which `enters` returns false. */
export function eachNode(
  source: Ts.SourceFile,
  visit: (node: Ts.Node) => void,
  enters?: (node: Ts.Node) => boolean,
): void {
  const pending: Ts.Node[] = [source];
  const add = (child: Ts.Node): void => {
    if (!enters || enters(child)) pending.push(child);
  };
  for (let node = pending.pop(); node; node = pending.pop()) {
    visit(node);
    node.forEachChild(add);
  }
}

/** A test of whether a node has any part on one of these lines. */
export function touching(source: Ts.SourceFile, lines: readonly number[]): (node: Ts.Node) => boolean {
  const starts = source.getLineStarts();
  const sorted = lines.filter((line) => line <= starts.length).sort((a, b) => a - b);
  return ({ pos, end }) => {
    // The first of the lines that ends after the node starts.
    let low = 0;
    for (let high = sorted.length; low < high; ) {
      const middle = (low + high) >> 1;
      if ((starts[sorted[middle] as number] ?? Number.POSITIVE_INFINITY) > pos) high = middle;
      else low = middle + 1;
    }
    return low < sorted.length && (starts[(sorted[low] as number) - 1] as number) <= end;
  };
}

export function nameText(ts: Syntax, name: Ts.Node | undefined): string | undefined {
  if (!name) return undefined;
  if (ts.isComputedPropertyName(name))
    return ts.isStringLiteralLike(name.expression) ? name.expression.text : undefined;
  return ts.isMemberName(name) || ts.isStringLiteralLike(name) || ts.isNumericLiteral(name) ? name.text : undefined;
}

export const isFunction = (ts: Syntax, node: Ts.Node): boolean =>
  ts.isArrowFunction(node) || ts.isFunctionExpression(node);

/** Whether it is a function, past parentheses, casts, `!` and `await`. */
export function holdsFunction(ts: Syntax, node: Ts.Node): boolean {
  const wraps =
    ts.isParenthesizedExpression(node) ||
    ts.isNonNullExpression(node) ||
    ts.isAwaitExpression(node) ||
    ts.isAsExpression(node) ||
    ts.isSatisfiesExpression(node) ||
    ts.isTypeAssertionExpression(node);
  return wraps ? holdsFunction(ts, node.expression) : isFunction(ts, node);
}
