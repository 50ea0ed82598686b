// Macro text that is not plain code. The paths and method names among its tokens are still uses.
import { BUILTIN, UNKNOWN } from '../expr.js';
import type { Node } from '../tree-sitter/node.js';
import { memberOf, named, refer, unwritten } from '../tree-sitter/walk.js';
import { pathChain, type RustFile, specifierOf } from './paths.js';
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

export function scanTokens(file: RustFile, tree: Node, visitOther: (node: Node) => void): void {
  const tokens = tree.parts.filter(({ isComment }) => !isComment);
  for (let at = 0; at < tokens.length; at++) {
    const token = tokens[at] as Node;
    if (!isName(token)) {
      if (token.type.startsWith('token_')) scanTokens(file, token, visitOther);
      else if (token.type.endsWith('string_literal')) visitOther(token);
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
    if (next?.type === '!') referToMacro(file, segments, token);
    else if (before === '.' || before === '::') {
      if (isCalled) refer(file, 'calls', memberOf(file, unwritten(UNKNOWN), token.text), token);
    } else if (before !== 'fn' && (segments.length > 1 || isCalled || /^[A-Z]/.test(token.text))) {
      refer(file, isCalled ? 'calls' : 'references', pathChain(file, segments), token);
    }
  }
}
