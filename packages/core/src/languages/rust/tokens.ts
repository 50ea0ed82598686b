// Macro text that is not plain code. The paths and method names among its tokens are still uses.
import { BUILTIN, UNKNOWN } from '../../model/expr.js';
import { referToKey } from '../tree-sitter/fields.js';
import type { Node } from '../tree-sitter/node.js';
import { memberOf, named, refer, unwritten } from '../tree-sitter/walk.js';
import { referFromFormatMacro } from './formats.js';
import { fieldKey, pathChain, type RustFile, specifierOf } from './paths.js';
import { definedMacro } from './resolve.js';

const STANDARD_MACRO =
  /^((debug_)?assert(_eq|_ne)?|e?print(ln)?|write(ln)?|format(_args)?|vec|panic|todo|unreachable|unimplemented|matches|concat|stringify|cfg|line|file|dbg)$/;

export function referToMacro(file: RustFile, segments: readonly string[], at: Node): void {
  const { make } = file;
  const name = segments.at(-1) ?? '';
  const isPlain = segments.length === 1;
  const own = isPlain ? file.macros.get(name) : undefined;
  if (own || STANDARD_MACRO.test(name)) {
    refer(file, 'calls', named(own ?? BUILTIN), at);
    return;
  }
  // A path or a `use` says which crate has the macro.
  const path = isPlain ? file.scope.find(name)?.value : pathChain(file, segments).value;
  if (path) file.used.add(path);
  const crate = path && specifierOf(path)?.split('::')[0];
  const definer = make('module', definedMacro(name, crate));
  refer(file, 'calls', named(make('first', make('member', definer, `${name}!`), BUILTIN)), at);
}

const isName = (node: Node | undefined): boolean =>
  node !== undefined && (/^(identifier|crate|self|super)$/.test(node.type) || node.text === '$crate');

interface Scan {
  visitString?(literal: Node): void;
  /** A plain word in lower case counts too. In a macro's body it would most often be a local variable. */
  takesEveryName?: boolean;
}

export function scanTokens(file: RustFile, tree: Node, visitString: (literal: Node) => void): void {
  scanTokenList(file, tree.parts, { visitString });
}

export function scanTokenList(file: RustFile, parts: readonly Node[], scan: Scan): void {
  const tokens = parts.filter(({ isComment }) => !isComment);
  for (let at = 0; at < tokens.length; at++) {
    const token = tokens[at] as Node;
    // The words of a condition name no code.
    if (token.type === 'token_tree' && token.text.startsWith('[cfg(')) continue;
    if (!isName(token)) {
      if (token.type.startsWith('token_')) scanTokenList(file, token.parts, scan);
      else if (token.type.endsWith('string_literal')) scan.visitString?.(token);
      continue;
    }
    const before = tokens[at - 1]?.type;
    const segments = [token.text];
    while (tokens[at + 1]?.type === '::' && isName(tokens[at + 2])) {
      at += 2;
      segments.push((tokens[at] as Node).text);
    }
    const next = tokens[at + 1];
    const isCalled = next?.type === 'token_tree' && next.parts[0]?.type === '(';
    const isItem = scan.takesEveryName || segments.length > 1 || isCalled || /^[A-Z]/.test(token.text);
    if (next?.type === '!') {
      const list = tokens[at + 2];
      referToMacro(file, segments, token);
      if (list?.type === 'token_tree') referFromFormatMacro(file, segments.at(-1) ?? '', list);
    } else if (before === '.' || before === '::') {
      if (isCalled) refer(file, 'calls', memberOf(file, unwritten(UNKNOWN), token.text), token);
      else if (before === '.') referToKey(file, UNKNOWN, fieldKey(token.text), token, false);
    } else if (before !== 'fn' && isItem) {
      refer(file, isCalled ? 'calls' : 'references', pathChain(file, segments), token);
    }
  }
}
