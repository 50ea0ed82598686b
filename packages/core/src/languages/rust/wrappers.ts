// Macros that hold items among tokens of their own, such as `cfg_if! { if #[cfg(unix)] { mod unix; } else { … } }`.
import { descend, type Node } from '../tree-sitter/node.js';
import type { Parse } from '../tree-sitter/parser.js';
import { asItems, parseMacroArguments } from './macros.js';

const STARTS_WITH_CONDITION = /^.\s*if\s*#\s*\[/;
const MAY_HOLD_ITEMS = /\b(mod|use|fn|struct|enum|impl|const|static)\s/;
const CHOOSES_BY_CFG = /\b(cfg_(select|match)|match_cfg)$/;
const MODULE_OR_USE = /(?:#\[[^\]]*\]\s*)*(?:\bpub\s*(?:\([^)]*\)\s*)?)?\b(?:mod\s+\w+\s*|use\s[\w\s:{},*]+);/g;
const STRING_OR_COMMENT = /#\[[^\]]*\]|"(?:\\.|[^"\\])*"|\/\/.*|\/\*[\s\S]*?\*\//g;

const isBraced = ({ type, parts }: Node): boolean => type === 'token_tree' && parts[0]?.type === '{';
const lineBreaksOf = (text: string): string => text.replace(/[^\n]/g, '');
/** Without strings and comments, though the strings of attributes stay. */
const codeOf = ({ text }: Node): string =>
  text.replace(STRING_OR_COMMENT, (part) => (part.startsWith('#') ? part : lineBreaksOf(part)));

/** A branch may end in an expression. */
const parseInside = (parse: Parse, { text, line }: Node): Node | undefined =>
  asItems(parse, text.slice(1, -1), line) ?? asItems(parse, `${text.slice(1, -1)};`, line);

/** Of tokens in a grammar that we do not know, the `mod name;` and `use` statements. */
function parseModulesAndUses(parse: Parse, group: Node): Node | undefined {
  const code = codeOf(group);
  let kept = '';
  let end = 0;
  for (const { 0: statement, index } of code.matchAll(MODULE_OR_USE)) {
    kept += lineBreaksOf(code.slice(end, index)) + statement;
    end = index + statement.length;
  }
  return kept ? asItems(parse, kept, group.line) : undefined;
}

function isInFunction(node: Node): boolean {
  for (let above = node.parent; above; above = above.parent) if (above.type === 'block') return true;
  return false;
}

/** The parts that stand for a group of tokens: its code, or else the tokens with what could be made of them. */
function partsOf(parse: Parse, group: Node, asWritten: readonly Node[]): Node[] {
  const code = parseInside(parse, group);
  const salvaged = code ?? parseModulesAndUses(parse, group);
  return [...(code ? [] : asWritten), ...(salvaged ? [salvaged] : [])];
}

function unwrappedParts(parse: Parse, macro: Node, tokens: Node): Node[] {
  const hasBranches = STARTS_WITH_CONDITION.test(codeOf(tokens)) || CHOOSES_BY_CFG.test(macro.get('macro')?.text ?? '');
  if (hasBranches) return tokens.parts.flatMap((token) => (isBraced(token) ? partsOf(parse, token, [token]) : token));
  return MAY_HOLD_ITEMS.test(tokens.text) && !isInFunction(macro) ? partsOf(parse, tokens, tokens.parts) : [];
}

/** Puts a `source_file` for each branch among the tokens of such macros, and says whether there was any. */
export function unwrapItems(parse: Parse, root: Node): boolean {
  let hasUnwrapped = false;
  descend(root, (node) => {
    const tokens = node.type === 'macro_invocation' ? node.ofType('token_tree') : undefined;
    if (!tokens || tokens.ofType('source_file') || tokens.ofType('array_expression')) return true;
    const parts = unwrappedParts(parse, node, tokens);
    const branches = parts.filter(({ type }) => type === 'source_file');
    if (branches.length === 0) return false;
    hasUnwrapped = true;
    tokens.parts = parts;
    tokens.children = parts.filter(({ isNamed, isComment }) => isNamed && !isComment);
    for (const branch of branches) {
      branch.parent = tokens;
      parseMacroArguments(parse, branch);
    }
    return true;
  });
  return hasUnwrapped;
}
