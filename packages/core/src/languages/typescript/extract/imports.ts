// The ways in which a file names another, apart from import and export statements.
import { nameOf, stemOf } from '../../../files/paths.js';
import type { ImportKind } from '../../../model/facts.js';
import { Kind, type Ts, ts } from '../compiler.js';
import type { FileContext } from './context.js';
import { GLOB_CALL, noteGlobCall } from './globs.js';
import { findDeclaration } from './scopes.js';
import { dottedName, literalText, uncast, wrapped } from './syntax.js';

const isFrameworkConfig = ({ hooks, path }: FileContext): boolean => hooks.all.some(({ isConfig }) => isConfig?.(path));

export function addImport(
  file: FileContext,
  specifier: string | undefined,
  kind: ImportKind,
  at: Ts.Node,
  details: { typeOnly?: boolean; from?: string } = {},
): void {
  if (specifier) file.facts.imports.push({ specifier, kind, line: file.lineOf(at), ...details });
}

const MAX_PATTERN_DEPTH = 8;

/** The text of a computed specifier, with `*` for each part that is not known. */
function patternOf(file: FileContext, wrappedNode: Ts.Node, seen = new Set<Ts.Node>()): string {
  const node = uncast(wrappedNode);
  const of = (part: Ts.Node): string => patternOf(file, part, new Set([...seen, node]));
  if (seen.has(node) || seen.size > MAX_PATTERN_DEPTH) return '*';
  if (ts.isTemplateExpression(node))
    return node.head.text + node.templateSpans.map((span) => of(span.expression) + span.literal.text).join('');
  if (ts.isIdentifier(node)) {
    const declaration = findDeclaration(file, node.text, node, 'value');
    const isConstant =
      declaration && ts.isVariableDeclaration(declaration) && declaration.parent.flags & ts.NodeFlags.Const;
    if (node.text === '__dirname') return '.';
    return isConstant && declaration.initializer ? of(declaration.initializer) : '*';
  }
  if (ts.isCallExpression(node) && /^(path\.)?(join|resolve)$/.test(dottedName(node.expression) ?? '')) {
    return node.arguments.map(of).join('/');
  }
  const isSum = ts.isBinaryExpression(node) && node.operatorToken.kind === Kind.PlusToken;
  return isSum ? of(node.left) + of(node.right) : (literalText(node) ?? '*');
}

function noteComputedImport(
  file: FileContext,
  node: Ts.CallExpression,
  pattern: string,
  from: string | undefined,
): void {
  if (!pattern.includes('*')) {
    addImport(file, pattern, 'mention', node, { from });
    return;
  }
  // The linker says so if the folder, which may start with an alias, does not resolve.
  const hasFolder = /^[^*/:]+\//.test(pattern);
  if (hasFolder) {
    // What is left open may be an extension or further folders.
    const glob = pattern
      .replace(/[()[\]{}]/g, '\\$&')
      .replace(/\*+/g, '*')
      .replace(/\.[cm]?jsx?$/, '');
    addImport(file, `${glob}{,.*,/index.*}`, 'pattern', node, { from });
  }
  const name = nameOf(pattern);
  const hint = name.includes('*') ? undefined : stemOf(name);
  // A fixed start without a folder is that of a package's name or of a URL.
  const isBounded = !pattern.startsWith('*') || /\.(?![cm]?[jt]sx?$|vue$|svelte$)\w+$/.test(name);
  file.facts.unknowns.push({
    code: 'computed_import',
    line: file.lineOf(node),
    reason: pattern === '*' ? 'imports a computed path' : `imports a computed path (${pattern})`,
    scope: isBounded ? 'file' : hint ? 'project' : 'unimported',
    hint: isBounded ? undefined : hint,
  });
}

/** `import(…)` and `require(…)`. `from` is undefined when the call runs as the file loads. */
export function noteModuleCall(file: FileContext, node: Ts.CallExpression, from: string | undefined): void {
  const [argument] = node.arguments;
  const specifier = literalText(argument);
  if (specifier === undefined) {
    if (argument) noteComputedImport(file, node, patternOf(file, argument), from);
    return;
  }
  const isBare = ts.isExpressionStatement(wrapped(node).parent) && from === undefined;
  const isMock = ts.isPropertyAccessExpression(node.expression);
  addImport(file, specifier, isMock ? 'mention' : isBare ? 'bare' : 'dynamic', node, { from });
}

/** Functions that load or replace a module, given its path. */
const TAKES_A_MODULE = /require|^(req|proxyquire|rewire|esmock|Worker)$|(^|\.)(mock|doMock|fork)$/i;

/** A worker's URL, a mock, another name for `require`, and the globs that bundlers expand. */
export function noteMention(file: FileContext, node: Ts.CallExpression | Ts.NewExpression, from: string): void {
  const [first, second] = node.arguments ?? [];
  if (!first) return;
  const callee = dottedName(node.expression);
  const text = literalText(first);
  if (callee && GLOB_CALL.test(callee) && ts.isCallExpression(node)) noteGlobCall(file, node, callee, from);
  else if (callee === 'URL' && second && dottedName(second) === 'import.meta.url') {
    // A folder's URL names no module, and a runner's config has URLs for its aliases.
    const namesModule = /\.\w+$/.test(text ?? '') && !isFrameworkConfig(file);
    if (namesModule) addImport(file, text?.startsWith('.') ? text : `./${text}`, 'mention', node, { from });
  } else if (text?.startsWith('.') && TAKES_A_MODULE.test(callee ?? '') && !isFrameworkConfig(file)) {
    addImport(file, text, 'mention', node, { from });
  }
}

const DOC_IMPORT = /(?:\bimport\(\s*|@import\b[^'"@]*?\bfrom\s*)(['"])([^'"\n]+)\1/g;

/** Triple-slash references, and the types that a JavaScript file imports in its doc comments. */
export function noteCommentImports(file: FileContext): void {
  const { source, facts } = file;
  for (const { fileName, pos } of source.referencedFiles) {
    const specifier = fileName.startsWith('.') ? fileName : `./${fileName}`;
    facts.imports.push({ specifier, kind: 'mention', line: file.lineAt(pos), typeOnly: true });
  }
  if (!file.isJavaScript) return;
  for (const comment of source.text.matchAll(/\/\*\*[\s@][\s\S]*?(?:\*\/|$)/g)) {
    // Only tags hold types; the prose and its examples do not.
    const tags = comment[0].replace(/^[^@]*|@example[\s\S]*?(?=\* @|$)/g, (prose) => ' '.repeat(prose.length));
    for (const { 2: specifier = '', index } of tags.matchAll(DOC_IMPORT)) {
      const line = file.lineAt(comment.index + index);
      facts.imports.push({ specifier, kind: 'static', line, typeOnly: true });
      facts.references.push({
        from: '',
        kind: 'names',
        line,
        target: file.make('module', specifier),
        written: 1,
        typeOnly: true,
      });
    }
  }
}
