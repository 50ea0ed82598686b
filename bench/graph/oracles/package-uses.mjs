// Every place in a checkout at which the type checker finds a declaration of one installed package.
import { realpathSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { lineOf, ts } from './compiler.mjs';

async function createProgram(root) {
  const system = { ...ts.sys, onUnRecoverableConfigFileDiagnostic: () => undefined };
  const config = join(root, 'tsconfig.json');
  const { fileNames, options } = system.fileExists(config)
    ? ts.getParsedCommandLineOfConfigFile(config, undefined, system)
    : ts.parseJsonConfigFileContent({ compilerOptions: { strict: true, target: 'esnext' } }, system, root);
  const { getLibFiles } = await import('@ts-morph/common');
  const libraries = new Map(getLibFiles().map(({ fileName, text }) => [`/lib/${fileName}`, text]));
  const folder = dirname([...libraries.keys()][0]);
  const settings = { ...options, moduleResolution: ts.ModuleResolutionKind.Bundler, module: ts.ModuleKind.Preserve };
  const host = ts.createCompilerHost(settings, true);
  const readFile = host.readFile;
  host.readFile = (path) => libraries.get(path) ?? readFile(path);
  host.getDefaultLibLocation = () => folder;
  host.getDefaultLibFileName = () => `${folder}/lib.esnext.full.d.ts`;
  return { fileNames, program: ts.createProgram(fileNames, settings, host) };
}

/** `Type` or `Type.member`. Undefined for a member of a type that has no name of its own. */
function nameOf(declaration) {
  const own = ts.getNameOfDeclaration(declaration)?.text;
  const statement = ts.isVariableDeclaration(declaration) ? declaration.parent.parent : declaration;
  if (!own || ts.isSourceFile(statement.parent)) return own;
  const holder = ts.isTypeLiteralNode(declaration.parent) ? declaration.parent.parent : declaration.parent;
  return holder.name && ts.isSourceFile(holder.parent) ? `${holder.name.text}.${own}` : undefined;
}

const propertiesOf = (type, name) =>
  (type?.isUnion() ? type.types : type ? [type] : []).flatMap(
    (one) => one.getNonNullableType().getProperty(name) ?? [],
  );

/** A key of a literal or of a pattern also names a member of the type that is expected there. */
function symbolsAt(checker, node) {
  const { parent, text } = node;
  const named = checker.getSymbolAtLocation(node);
  const own = named && named.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(named) : named;
  if (ts.isObjectLiteralExpression(parent.parent ?? parent) && parent.name === node) {
    const value = ts.isShorthandPropertyAssignment(parent)
      ? checker.getShorthandAssignmentValueSymbol(parent)
      : undefined;
    const given = value && value.flags & ts.SymbolFlags.Alias ? [checker.getAliasedSymbol(value)] : [];
    return [...given, ...propertiesOf(checker.getContextualType(parent.parent), text)];
  }
  if (
    ts.isBindingElement(parent) &&
    (parent.propertyName ?? parent.name) === node &&
    ts.isObjectBindingPattern(parent.parent)
  )
    return propertiesOf(checker.getTypeAtLocation(parent.parent), text);
  return own ? [own] : [];
}

/** Each use is `{ path, line, name, kind }`, where `kind` is `declaration`, `method` or `field`. `blind` are the names that it cannot bind. */
export async function packageUses(root, name) {
  const installed = `${realpathSync(join(root, 'node_modules', name))}/`;
  const { fileNames, program } = await createProgram(root);
  const checker = program.getTypeChecker();
  const [uses, blind] = [[], new Set()];
  for (const file of fileNames) {
    const visit = (node) => {
      if (ts.isImportDeclaration(node) || ts.isExportDeclaration(node)) return;
      ts.forEachChild(node, visit);
      if (!ts.isMemberName(node) && !(ts.isStringLiteral(node) && ts.isElementAccessExpression(node.parent))) return;
      const found = symbolsAt(checker, node).flatMap(({ declarations = [] }) => declarations);
      const isKey = ts.isObjectLiteralExpression(node.parent.parent ?? node) && node.parent.name === node;
      if (found.length === 0 && !isKey) blind.add(`${relative(root, file)}:${lineOf(node)} ${node.text}`);
      for (const declaration of found) {
        const name = declaration.getSourceFile().fileName.startsWith(installed) && nameOf(declaration);
        if (!name) continue;
        const isMethod = ts.isMethodDeclaration(declaration) || ts.isMethodSignature(declaration);
        const kind = isMethod ? 'method' : name.includes('.') ? 'field' : 'declaration';
        uses.push({ path: relative(root, file), line: lineOf(node), name, kind });
      }
    };
    visit(program.getSourceFile(file));
  }
  return { files: new Set(fileNames.map((file) => relative(root, file))), uses, blind };
}
