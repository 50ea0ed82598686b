// The code that attributes name: `#[serde(default = "port")]`, `#[arg(value_parser = check::port)]`.
// Each macro has a grammar of its own, but nearly all are lists of `flag`, `key = value` and `key(…)`.
import { descend, type Node } from '../tree-sitter/node.js';
import { refer } from '../tree-sitter/walk.js';
import { isString, placeIn, referToCaptures, splitArguments } from './formats.js';
import { pathChain, type RustFile } from './paths.js';
import { scanTokenList } from './tokens.js';

/** The compiler's own attributes, whose arguments name lints, features and traits to derive. */
const NAMES_NO_CODE =
  /^(cfg|allow|warn|deny|forbid|expect|doc|derive|repr|inline|deprecated|macro_use|macro_export|target_feature|link|should_panic)$/;
/** Keys whose value is code, even when it is written as a string or as one plain word. */
const TAKES_CODE =
  /^(default|with|getter|from|try_from|into|remote|as|bound|function|custom|map|and_then|validator|value_parser|strategy|guard|wrap|(try_)?from_\w*str|\w+_(with|if|fn|as))$/;
/** Attributes whose arguments are plain expressions. */
const TAKES_EXPRESSIONS = /^(case|values|test_case|test_matrix|requires|ensures)$/;
const TAKES_A_FORMAT = /^(error|display|debug|help|fail|context)$/;
/** Keys whose string is for people or for the wire, however much it looks like a path. */
const TAKES_TEXT = /^(rename\w*|alias|name|tag|content|target|help|about|doc|description|message|default_value)$/;

const PATH = /(?<![\w.'"])[A-Za-z_]\w*(?:::[A-Za-z_]\w*)*/g;
const QUALIFIED_PATH = /^"\w+(::\w+)+"$/;

function referFromString(file: RustFile, key: string, literal: Node): void {
  if (!TAKES_CODE.test(key) && (TAKES_TEXT.test(key) || !QUALIFIED_PATH.test(literal.text))) return;
  const opening = literal.text.indexOf('"') + 1;
  for (const { 0: path, index } of literal.text.slice(opening).matchAll(PATH)) {
    const segments = path.split('::');
    // Serde's `with` names a module that has these two functions. Other crates' names a function.
    const meant = key === 'with' ? [[...segments, 'serialize'], [...segments, 'deserialize'], segments] : [segments];
    for (const one of meant) refer(file, 'references', pathChain(file, one), placeIn(literal, opening + index));
  }
}

function readArgument(file: RustFile, owner: string, tokens: Node[]): void {
  const [first, second, ...value] = tokens as [Node, ...Node[]];
  // A key may be a keyword, such as `default` or `as`.
  const key = /^[a-z_]\w*$/.test(first.text) ? first.text : undefined;
  if (key && second?.type === '=') {
    if (value.length === 1 && isString(value[0])) {
      if (key === 'fmt') referToCaptures(file, [value], false);
      else referFromString(file, key, value[0]);
    } else scanTokenList(file, value, { takesEveryName: true });
  } else if (TAKES_EXPRESSIONS.test(owner)) scanTokenList(file, tokens, { takesEveryName: true });
  else if (key && second?.type === 'token_tree' && value.length === 0) readList(file, key, second);
  else if (!second && isString(first)) referFromString(file, owner, first);
  else if (!key || second || TAKES_CODE.test(owner)) scanTokenList(file, tokens, { takesEveryName: !second });
}

function readList(file: RustFile, name: string, list: Node): void {
  if (NAMES_NO_CODE.test(name)) return;
  // `cfg_attr` has a condition, and then further attributes.
  const args = splitArguments(list).slice(name === 'cfg_attr' ? 1 : 0);
  const isFormat = TAKES_A_FORMAT.test(name) && isString(args[0]?.[0]);
  if (isFormat) referToCaptures(file, args, false);
  for (const tokens of args) {
    if (isFormat) scanTokenList(file, tokens[1]?.type === '=' ? tokens.slice(2) : tokens, {});
    else readArgument(file, name, tokens);
  }
}

/** Reads the attributes that these nodes are or hold, such as those of a struct's fields. */
export function readAttributes(file: RustFile, holders: readonly (Node | undefined)[]): void {
  const read = (node: Node): boolean => {
    if (node.type !== 'attribute') return true;
    const [path] = node.children;
    const list = node.get('arguments');
    const name = path?.text.split('::').find((part, at, parts) => part === 'case' || at === parts.length - 1);
    if (list) readList(file, name ?? '', list);
    return false;
  };
  for (const holder of holders) if (holder) descend(holder, read);
}
