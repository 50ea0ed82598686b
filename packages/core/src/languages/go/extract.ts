import { folderOf } from '../../files/paths.js';
import { type Expr, UNKNOWN } from '../../model/expr.js';
import { type SymbolFact, shortName } from '../../model/facts.js';
import type { Extract } from '../../model/language.js';
import { UNDERLYING_LIST } from '../../model/members.js';
import { declareFields } from '../tree-sitter/fields.js';
import { declareExtensions, startFile } from '../tree-sitter/file.js';
import { digestCode, fingerprintFile } from '../tree-sitter/fingerprints.js';
import { declareInlineHandlers } from '../tree-sitter/inline-handlers.js';
import type { Node } from '../tree-sitter/node.js';
import { loadParser } from '../tree-sitter/parser.js';
import { inBlock, Scope } from '../tree-sitter/scope.js';
import { findSites } from '../tree-sitter/sites.js';
import {
  addExtension,
  addImport,
  asOwner,
  named,
  objectOf,
  refer,
  startWalk,
  unwritten,
  within,
} from '../tree-sitter/walk.js';
import { readSpec, visit, visitFunction } from './code.js';
import { declareSymbols, findFields, specsOf } from './declarations.js';
import { findInlineHandlers } from './handlers.js';
import { type GoFile, lookUp, readImports } from './names.js';
import { isTestFile, ownPackage, packageKey, TEST_SETUP_KEY } from './resolve.js';
import { SITE_SYNTAX } from './sites.js';
import { bindTypeParameters, readParameters, readStruct, readType, typeName } from './types.js';

const DIRECTIVE = /^\/\/(go:|export |\s*\+build)|#(include|cgo)\b/;
/** Methods that the standard library calls through its own interfaces. */
const HOOK =
  /^(String|GoString|Format|Error|Unwrap|Is|As|ServeHTTP|RoundTrip|(Read|Write)(At|From|To|Header|String|Byte)?|Close|Seek|Flush|Open|Len|Less|Swap|Push|Pop|Scan|Value|Set|LogValue|(Marshal|Unmarshal)\w*)$/;

const extensionKey = ({ path }: GoFile, type: string): string => `go methods ${folderOf(path)} ${type}`;

function readInterface(file: GoFile, type: Node): Expr[] {
  return type.children.flatMap((member) => {
    asOwner(file, member, (method) => {
      const value = readType(file, member);
      if (method) method.value = value;
    });
    return member.type === 'type_elem' && member.children.length === 1 ? [typeName(file, member).value] : [];
  });
}

function readTypeSpec(file: GoFile, spec: Node, symbol: SymbolFact): void {
  const type = spec.get('type');
  bindTypeParameters(file, spec.get('type_parameters'));
  if (type?.type === 'struct_type') {
    const { fields, embedded } = readStruct(file, type);
    [symbol.type, symbol.bases] = [fields, embedded];
  } else if (type?.type === 'interface_type') symbol.bases = readInterface(file, type);
  else {
    const underlying = readType(file, type);
    // A defined type has methods of its own, and none of those of the type behind it.
    symbol.type =
      spec.type === 'type_alias'
        ? underlying
        : objectOf(file, underlying[0] === 'list' ? [[UNDERLYING_LIST, underlying]] : []);
  }
  symbol.extensionKey = extensionKey(file, symbol.name);
  // Calling a type converts to it.
  if (symbol.kind !== 'class')
    symbol.value = file.make('function', file.make('instance', file.make('symbol', symbol.name)));
}

function readFunction(file: GoFile, node: Node, symbol: SymbolFact): void {
  const receiver = node.get('receiver');
  for (const name of /\[(.*)\]/s.exec(receiver?.text ?? '')?.[1]?.split(',') ?? [])
    file.scope.bind(name.trim(), unwritten(UNKNOWN));
  bindTypeParameters(file, node.get('type_parameters'));
  readParameters(file, receiver);
  symbol.value = visitFunction(file, node);
  if (receiver && HOOK.test(shortName(symbol))) symbol.implicit = true;
  if (symbol.name !== 'init' && symbol.name !== 'TestMain') return;
  within(file, { from: '' }, () => refer(file, 'references', named(file.make('symbol', symbol.name)), node));
  if (isTestFile(file.path)) file.facts.provides.push([TEST_SETUP_KEY, symbol.name]);
  file.facts.loadEffects.push(node.line);
  digestCode(file.load, node, (part) => file.owners.has(part));
}

function readValues(file: GoFile, declaration: Node): void {
  let model: Node | undefined;
  for (const spec of specsOf(declaration)) {
    if (spec.get('value') || spec.get('type')) model = spec;
    const names = spec.all('name').map(({ text }) => text);
    asOwner(file, spec, (symbol) => {
      const values = within(file, { eager: true }, () => readSpec(file, model ?? spec));
      if (symbol) symbol.value = values[model === spec ? names.indexOf(symbol.name) : 0];
      else if (!spec.get('type')) file.facts.loadEffects.push(spec.line);
    });
  }
}

/** `//go:embed` makes files the value of the variable below it. */
function readEmbeds(file: GoFile): void {
  for (const match of file.root.source.text.matchAll(/^[ \t]*\/\/go:embed (.+)$/gm)) {
    const line = file.root.source.lineAt(match.index);
    const from = file.facts.symbols.find(({ startLine }) => startLine > line)?.name;
    for (const pattern of match[1]
      ?.replace(/["`]|all:/g, '')
      .trim()
      .split(/\s+/) ?? []) {
      for (const specifier of [`./${pattern}`, `./${pattern}/**`])
        file.facts.imports.push({ specifier, kind: 'pattern', line, from });
    }
  }
}

function readDeclaration(file: GoFile, node: Node): void {
  if (node.type === 'var_declaration' || node.type === 'const_declaration') readValues(file, node);
  else if (node.type === 'type_declaration' || node.type === 'ERROR')
    for (const spec of node.children) readDeclaration(file, spec);
  else {
    const read = node.type.startsWith('type_') ? readTypeSpec : readFunction;
    asOwner(file, node, (symbol) => inBlock(file, () => (symbol ? read(file, node, symbol) : visit(file, node))));
  }
}

function publish(file: GoFile): void {
  const { facts, make, path, root } = file;
  const name = root.ofType('package_clause')?.children[0]?.text ?? '';
  if (!/^\/\/go:build ignore$/m.test(root.source.text)) facts.provides.push([packageKey(folderOf(path)), name]);
  facts.openScopes.push(ownPackage(name));
  if (isTestFile(path)) addImport(file, ownPackage(name), 'implied', root);
  for (const symbol of facts.symbols.filter(({ parent, kind }) => !parent && kind !== 'extension')) {
    const value = make('symbol', symbol.name);
    facts.exports.push([symbol.name, /^\p{Lu}/u.test(symbol.name) ? value : make('internal', value)]);
    file.scope.bind(symbol.name, named(value));
  }
  for (const { name: type } of facts.symbols.filter(({ kind }) => kind === 'extension')) {
    addExtension(
      file,
      { name: type, owner: lookUp(file, type).value, members: [] },
      { owner: extensionKey(file, type) },
    );
  }
}

export async function loadExtractor(finish?: (file: GoFile) => void, keepsEveryUse = false): Promise<Extract> {
  const parse = await loadParser('go');
  return (path, text) => {
    // The grammar wants a line end after the last declaration.
    const walk = startWalk(startFile(path, parse(`${text}\n`)), keepsEveryUse);
    const file: GoFile = { ...walk, scope: new Scope(), unnamed: [] };
    declareSymbols(file);
    declareExtensions(file);
    fingerprintFile(file, DIRECTIVE);
    publish(file);
    if (!isTestFile(path)) declareInlineHandlers(file, findInlineHandlers(file.root), DIRECTIVE);
    declareFields(file, findFields(file));
    readImports(file);
    readEmbeds(file);
    for (const node of file.root.children) readDeclaration(file, node);
    file.load.token(text.match(/^\/\/go:build.*/m)?.[0] ?? '');
    file.facts.loadFingerprint = file.load.toString();
    file.facts.sites = findSites(file, SITE_SYNTAX);
    finish?.(file);
    return file.facts;
  };
}
