// The grammar leaves a macro's arguments as bare tokens. Most are plain code, and are parsed again as that.
import { descend, type Node } from '../tree-sitter/node.js';
import type { Parse } from '../tree-sitter/parser.js';

/** Each level parses its text once more, so deep nesting would cost its square. */
const MAX_NESTING = 6;

export function asItems(parse: Parse, text: string, line: number): Node | undefined {
  // `lazy_static!` writes `static ref`.
  const { root, errorLine } = parse(text.replace(/\bstatic ref\b/g, 'static'), line);
  return errorLine === undefined ? root : undefined;
}

function asExpressions(parse: Parse, text: string, line: number): Node | undefined {
  const { root, errorLine } = parse(`[${text}];`, line);
  return errorLine === undefined ? root.children[0]?.children[0] : undefined;
}

/** Puts the parsed code in the place of each macro's tokens: a `source_file` or an `array_expression`. */
export function parseMacroArguments(parse: Parse, root: Node, nesting = 0): void {
  descend(root, (node) => {
    const tokens = node.type === 'macro_invocation' ? node.ofType('token_tree') : undefined;
    if (!tokens || tokens.children.length === 0) return node.type !== 'token_tree';
    const text = tokens.text.slice(1, -1);
    const code = (tokens.text.startsWith('{') ? asItems : asExpressions)(parse, text, tokens.line);
    if (!code) return false;
    code.parent = tokens;
    tokens.parts = [code];
    tokens.children = [code];
    if (nesting < MAX_NESTING) parseMacroArguments(parse, code, nesting + 1);
    return false;
  });
}

/** The parts of a macro's arguments that were parsed as items or statements. */
export function wrappedBlocks(macro: Node): Node[] {
  return macro.ofType('token_tree')?.children.filter(({ type }) => type === 'source_file') ?? [];
}

/** The items of a file or block, with those that a macro such as `cfg_unix! { … }` wraps. */
export function itemsOf(block: Node | undefined): Node[] {
  return (block?.children ?? []).flatMap((node) => {
    const inner = node.type === 'expression_statement' ? node.children[0] : node;
    if (inner?.type === 'macro_invocation') return [node, ...wrappedBlocks(inner).flatMap(itemsOf)];
    if (node.type === 'foreign_mod_item') return itemsOf(node.get('body'));
    return node.type === 'ERROR' ? itemsOf(node) : [node];
  });
}
