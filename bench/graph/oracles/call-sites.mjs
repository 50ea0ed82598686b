// Every call in a checkout, with the declarations that the type checker binds it to.
import { dirname, extname, join } from 'node:path';
import { lineOf, openCheckout, SCRIPT, ts } from './compiler.mjs';

async function createProgram(root, graph) {
  const checkout = openCheckout(root, graph.files);
  const { getLibFiles } = await import('@ts-morph/common');
  const libraries = new Map(getLibFiles().map(({ fileName, text }) => [`/lib/${fileName}`, text]));
  const libraryFolder = dirname([...libraries.keys()][0]);
  const options = {
    target: ts.ScriptTarget.ESNext,
    module: ts.ModuleKind.Preserve,
    jsx: ts.JsxEmit.Preserve,
    allowJs: true,
    strict: true,
    experimentalDecorators: true,
    types: [],
  };
  const ourImports = new Map(graph.imports.map(({ from, line, to }) => [`${from}:${line}`, to]));
  const host = ts.createCompilerHost(options, true);
  const readFile = host.readFile;
  host.readFile = (path) => libraries.get(path) ?? readFile(path);
  host.getDefaultLibLocation = () => libraryFolder;
  host.getDefaultLibFileName = () => `${libraryFolder}/lib.esnext.full.d.ts`;
  host.resolveModuleNameLiterals = (literals, file, _reference, _options, source) =>
    literals.map((literal) => {
      const resolved = checkout.resolve(literal.text, file);
      if (resolved) return { resolvedModule: { ...resolved, isExternalLibraryImport: false, packageId: undefined } };
      // A package that is not built is taken to mean the source file that cograph names.
      const to =
        literal.pos >= 0 &&
        checkout.isOwnPackage(literal.text) &&
        ourImports.get(`${checkout.pathOf(file)}:${lineOf(literal.parent, source)}`);
      return {
        resolvedModule:
          to && SCRIPT.test(to) ? { resolvedFileName: join(root, to), extension: extname(to) } : undefined,
      };
    });
  const files = graph.files.filter((file) => SCRIPT.test(file));
  return {
    checkout,
    files,
    program: ts.createProgram(
      files.map((file) => join(root, file)),
      options,
      host,
    ),
  };
}

function calleeOf(node) {
  if (ts.isCallExpression(node) || ts.isNewExpression(node)) return node.expression;
  if (ts.isJsxOpeningLikeElement(node)) return node.tagName;
  if (ts.isDecorator(node)) return node.expression;
  return ts.isTaggedTemplateExpression(node) ? node.tag : undefined;
}

const isFunction = (node) => node && (ts.isArrowFunction(node) || ts.isFunctionExpression(node));

/** `function`: a top-level function, class or constant. `method`: a member with a body, or a method signature. */
function categoryOf(declaration) {
  const statement = ts.isVariableDeclaration(declaration) ? declaration.parent.parent : declaration;
  if (ts.isSourceFile(statement.parent ?? statement))
    return ts.isSourceFile(statement) || ts.isModuleDeclaration(statement) ? 'other' : 'function';
  const isMethod =
    ts.isMethodDeclaration(declaration) ||
    ts.isMethodSignature(declaration) ||
    (ts.isPropertyDeclaration(declaration) && isFunction(declaration.initializer));
  return isMethod ? 'method' : 'other';
}

function describe(checkout, declaration) {
  const named =
    ts.isConstructorDeclaration(declaration) || (isFunction(declaration) && !ts.isCallExpression(declaration.parent))
      ? declaration.parent
      : declaration;
  const name = ts.isExportAssignment(named) ? 'default' : (ts.getNameOfDeclaration(named)?.text ?? 'default');
  return { path: checkout.pathOf(named.getSourceFile().fileName), name, category: categoryOf(named) };
}

function pastCast(checker, declaration) {
  const inner = ts.isExportAssignment(declaration) ? ts.skipOuterExpressions(declaration.expression) : undefined;
  return (inner && ts.isIdentifier(inner) && checker.getSymbolAtLocation(inner)?.valueDeclaration) || declaration;
}

export async function callSites(root, graph) {
  const { checkout, files, program } = await createProgram(root, graph);
  const checker = program.getTypeChecker();
  const sites = [];
  for (const from of files) {
    const visit = (node) => {
      ts.forEachChild(node, visit);
      const callee = calleeOf(node) && ts.skipOuterExpressions(calleeOf(node));
      const name = callee && ts.isPropertyAccessExpression(callee) ? callee.name : callee;
      if (!name || !ts.isMemberName(name)) return;
      const named = checker.getSymbolAtLocation(name);
      const symbol = named && named.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(named) : named;
      const declarations = (symbol?.declarations ?? []).filter(
        (one) => !ts.isInterfaceDeclaration(one) && !ts.isTypeAliasDeclaration(one),
      );
      // `export default name as Type` is only another name for that declaration.
      const targets = declarations
        .flatMap((one) => pastCast(checker, one))
        .map((declaration) => describe(checkout, declaration));
      // Through a local alias or an object's property, the signature says what really runs.
      const signatures = targets.some(({ category }) => category === 'other')
        ? checker.getTypeAtLocation(callee).getNonNullableType().getCallSignatures()
        : [];
      const behind = signatures.flatMap(({ declaration }) => (declaration ? [describe(checkout, declaration)] : []));
      sites.push({ from, line: lineOf(name), text: name.text, targets, behind });
    };
    visit(program.getSourceFile(join(root, from)));
  }
  return sites;
}
