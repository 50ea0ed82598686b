// Scores import edges against the compiler's resolver: npm run bench -- graph/imports <checkout>… [--show]
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { openProject } from '../../packages/core/dist/index.js';
import { lineOf, openCheckout, percent, SCRIPT, ts } from './oracles/compiler.mjs';

function specifierOf(node) {
  if (ts.isImportDeclaration(node) || ts.isExportDeclaration(node) || ts.isJSDocImportTag(node))
    return node.moduleSpecifier;
  if (ts.isExternalModuleReference(node)) return node.expression;
  if (ts.isImportTypeNode(node)) return node.argument.literal;
  const isImport =
    ts.isCallExpression(node) &&
    (node.expression.kind === ts.SyntaxKind.ImportKeyword || node.expression.escapedText === 'require');
  return isImport ? node.arguments[0] : undefined;
}

function importsOf(file, options) {
  const source = ts.createSourceFile(file, readFileSync(file, 'utf8'), ts.ScriptTarget.Latest, true);
  const found = [];
  let jsx;
  const visit = (node) => {
    const specifier = specifierOf(node);
    if (specifier && ts.isStringLiteralLike(specifier)) found.push({ specifier: specifier.text, line: lineOf(node) });
    if (ts.isJsxOpeningLikeElement(node) || ts.isJsxOpeningFragment(node)) jsx ??= node;
    if (/\.[cm]?jsx?$/.test(file)) for (const doc of node.jsDoc ?? []) visit(doc);
    ts.forEachChild(node, visit);
  };
  visit(source);
  const runtime = jsx && ts.getJSXRuntimeImport(ts.getJSXImplicitImportBase(options, source), options);
  return runtime ? [...found, { specifier: runtime, line: lineOf(jsx) }] : found;
}

async function score(path, show) {
  const project = await openProject({ root: path });
  const graph = await project.graph();
  await project.close();
  const checkout = openCheckout(project.root, graph.files);
  const truth = new Set();
  const unjudged = new Set();
  for (const from of graph.files.filter((file) => SCRIPT.test(file))) {
    const file = join(project.root, from);
    for (const { specifier, line } of importsOf(file, checkout.optionsOf(file))) {
      const resolved = checkout.resolve(specifier, file)?.resolvedFileName;
      if (resolved && !/node_modules|^\.\./.test(checkout.pathOf(resolved)))
        truth.add(`${from} -> ${checkout.pathOf(resolved)}`);
      else if (checkout.isOwnPackage(specifier)) unjudged.add(`${from}:${line}`);
    }
  }
  // The compiler resolves neither assets nor packages whose entry points are not built, so it cannot judge those.
  const isJudged = ({ from, to, line }) =>
    SCRIPT.test(from) && (SCRIPT.test(to) || to.endsWith('.json')) && !unjudged.has(`${from}:${line}`);
  const keyOf = ({ from, to }) => `${from} -> ${to}`;
  const all = new Set(graph.imports.map(keyOf));
  const ours = new Set(graph.imports.filter(isJudged).map(keyOf));
  const wrong = [...ours].filter((edge) => !truth.has(edge));
  const missed = [...truth].filter((edge) => !all.has(edge));
  console.log(
    `${path}: precision ${percent(ours.size - wrong.length, ours.size)}, recall ${percent(truth.size - missed.length, truth.size)}, ${all.size - ours.size} not judged`,
  );
  if (show)
    console.log([...wrong.map((edge) => `  wrong ${edge}`), ...missed.map((edge) => `  missed ${edge}`)].join('\n'));
}

const args = process.argv.slice(2);
for (const path of args.filter((arg) => !arg.startsWith('--'))) await score(path, args.includes('--show'));
