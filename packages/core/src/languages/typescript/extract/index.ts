import { emptyFacts, type FileFacts } from '../../../model/facts.js';
import type { Extract } from '../../../model/language.js';
import { TokenDigest } from '../../../support/hash.js';
import { exprMaker } from '../../expr-maker.js';
import { saveCompiledParser, type Ts, ts } from '../compiler.js';
import type { Hooks, TypeScriptHooks } from '../hooks.js';
import { sortHooks } from '../hooks.js';
import { JSX_RUNTIME } from '../resolve/index.js';
import { type Component, declareComponent, referFromMarkup, splitComponent } from './components.js';
import type { FileContext } from './context.js';
import { declareSymbols, isAugmentation } from './declarations.js';
import { describeSymbols } from './describe.js';
import { declareFields } from './fields.js';
import { fingerprintHandlers, fingerprintSymbols } from './fingerprints.js';
import { declareHandlers, referToSurroundings } from './handlers.js';
import { addImport, noteCommentImports } from './imports.js';
import { readStatement, referToUnusedImports } from './module.js';
import { isImportBinding, scopeOf } from './scopes.js';
import { findSites } from './sites.js';
import { startWalk } from './walk.js';

function directivesIn(text: string, hooks: Hooks): string[] {
  const found = [...text.matchAll(hooks.directive)].filter(({ 0: directive, index }) => {
    const lineSoFar = text.slice(text.lastIndexOf('\n', index) + 1, index);
    return directive.startsWith('/') || /(\/\/|\*)\s*$/.test(lineSoFar);
  });
  const bundlerHints = text.includes('webpack') ? (text.match(/webpack[A-Z]\w+:[^\n*]*/g) ?? []) : [];
  return [...(/^#!.*/.exec(text) ?? []), ...found.map(([directive]) => directive), ...bundlerHints].map((one) =>
    one.trim(),
  );
}

function parse(path: string, text: string, scriptKind: Ts.ScriptKind | undefined): Ts.SourceFile {
  const options = { languageVersion: ts.ScriptTarget.Latest, jsDocParsingMode: ts.JSDocParsingMode.ParseNone };
  return ts.createSourceFile(path, text, options, false, scriptKind);
}

function lineFinder(text: string): (position: number) => number {
  const starts = [0];
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) starts.push(at + 1);
  return (position) => {
    let low = 1;
    for (let high = starts.length; low < high; ) {
      const middle = (low + high) >> 1;
      if ((starts[middle] as number) <= position) low = middle + 1;
      else high = middle;
    }
    return low;
  };
}

function pragma(directives: string[], name: string): string | undefined {
  return directives.find((directive) => directive.startsWith(`@${name} `))?.split(/\s+/)[1];
}

function createContext(path: string, source: Ts.SourceFile, directives: string[], hooks: Hooks): FileContext {
  const lineAt = lineFinder(source.text);
  const jsxSource = pragma(directives, 'jsxImportSource');
  return {
    path,
    source,
    facts: emptyFacts(),
    make: exprMaker(),
    hooks,
    symbols: new Map(),
    declared: new Map(),
    owners: new Map(),
    fields: new Map(),
    handlers: new Map(),
    scopes: new Map(),
    values: new Map(),
    hasVar: /\bvar\s/.test(source.text),
    isJavaScript: /\.[cm]?jsx?$/.test(path),
    hasInstanceOf: source.text.includes('instanceof'),
    jsxRuntime: jsxSource ? `${jsxSource.replace(/\/$/, '')}/jsx-runtime` : JSX_RUNTIME,
    lineAt,
    // A name ends on the line that it starts on, and finding a start means skipping the comments before it.
    lineOf: (node) => lineAt(ts.isIdentifier(node) ? node.end : node.getStart(source)),
  };
}

function jsxFactoryOf(file: FileContext, directives: string[]): Ts.Node | undefined {
  const scope = scopeOf(file, file.source);
  const named = pragma(directives, 'jsx')?.split('.')[0];
  const usual = file.jsxRuntime === JSX_RUNTIME ? scope.get('h') : undefined;
  return named ? scope.get(named) : usual && isImportBinding(usual) ? usual : undefined;
}

function noteUnknowns({ source, facts, handlers, lineAt, lineOf }: FileContext): void {
  // The parser keeps its errors on the file, though the public types leave that out.
  const [error] = (source as Ts.SourceFile & { parseDiagnostics: Ts.DiagnosticWithLocation[] }).parseDiagnostics;
  if (error) {
    const reason = `has a syntax error (${ts.flattenDiagnosticMessageText(error.messageText, ' ')}), so only what parses is indexed`;
    facts.unknowns.push({ code: 'syntax_error', line: lineAt(error.start), reason, scope: 'project' });
  }
  const isScript =
    facts.imports.length + facts.exports.length === 0 && !facts.moduleValue && facts.symbols.length > handlers.size;
  const global =
    source.statements.find(isAugmentation) ??
    (isScript && !ts.isExternalModule(source) ? source.statements[0] : undefined);
  if (global) {
    const reason = 'declares global or ambient names, whose uses need no import and are not tracked';
    facts.unknowns.push({ code: 'global_declarations', line: lineOf(global), reason, scope: 'users' });
  }
}

export function extractorWith(offered: readonly TypeScriptHooks[], keepsEveryUse = false): Extract {
  const hooks = sortHooks(offered);
  return (path, text) => extractCode(path, text, splitComponent(path, text), hooks, keepsEveryUse);
}

export function extractCode(
  path: string,
  text: string,
  component: Component | undefined,
  hooks: Hooks,
  keepsEveryUse = false,
): FileFacts {
  const scriptKind = component && (component.hasJsx ? ts.ScriptKind.TSX : ts.ScriptKind.TS);
  const source = parse(path, component?.script ?? text, scriptKind);
  const directives = directivesIn(source.text, hooks);
  const file = createContext(path, source, directives, hooks);

  declareSymbols(file);
  const markup = component?.markup.replace(/\s+/g, ' ') ?? '';
  fingerprintSymbols(file, { symbol: component && declareComponent(file), text: directives.join('\n') + markup });
  if (!component) declareHandlers(file);
  fingerprintHandlers(file);
  declareFields(file);
  describeSymbols(file);

  const load = new TokenDigest();
  load.token(directives.join('\n'));
  const walk = startWalk(file, jsxFactoryOf(file, directives));
  walk.keepsEveryUse = keepsEveryUse;
  if (component) walk.from = 'default';
  for (const statement of source.statements) readStatement(walk, statement, load);
  if (component) referFromMarkup(walk, component);
  referToSurroundings(file);
  referToUnusedImports(walk);
  if (walk.firstJsx) addImport(file, file.jsxRuntime, 'static', walk.firstJsx);
  noteCommentImports(file);
  file.facts.sites = findSites(file, component ? 'default' : '');
  for (const { finish } of hooks.all) finish?.(file);
  noteUnknowns(file);
  file.facts.loadFingerprint = load.toString();
  saveCompiledParser();
  return file.facts;
}
