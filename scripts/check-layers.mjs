// Fails when the source or the manifests break the layering. Takes the repository's folder, this one by default.
import { readdirSync, readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { join, posix } from 'node:path';
import { ts } from 'ts-morph';
import { readManifest, TOP, workspacePackages } from './workspace.mjs';

const CORE = 'packages/core/src/';
const SQL =
  /\b(SELECT\s[\s\S]+\sFROM|INSERT\s+(OR\s+\w+\s+)?INTO|UPDATE\s+\w+\s+SET|DELETE\s+FROM|CREATE\s+TABLE|PRAGMA)\b/;

/** Packages that only one place may import. */
const CONFINED = [
  { names: /^@modelcontextprotocol\//, to: 'packages/mcp/', why: 'its successor must be a change to one package' },
  { names: /^(commander|@clack\/prompts|picocolors)$/, to: 'apps/cli/', why: 'nothing else knows of terminals' },
  { names: /^@cograph\/mcp$/, to: 'apps/', why: 'the library and the tools know nothing of MCP' },
  { names: /^better-sqlite3$/, to: `${CORE}support/sqlite-drivers/`, why: 'other runtimes use other drivers' },
];

const packageOf = (specifier) => specifier.split('/', specifier.startsWith('@') ? 2 : 1).join('/');

function sourcesOf({ path, folder }) {
  return readdirSync(join(folder, 'src'), { recursive: true })
    .filter((name) => name.endsWith('.ts'))
    .map((name) => {
      const text = readFileSync(join(folder, 'src', name), 'utf8');
      const source = ts.createSourceFile(name, text, ts.ScriptTarget.Latest, true);
      const file = { path: `${path}/src/${name.replaceAll('\\', '/')}`, imports: [], strings: [] };
      const visit = (node) => {
        if (ts.isStringLiteralLike(node) && isSpecifier(node)) file.imports.push(node.text);
        else if (ts.isStringLiteralLike(node) || ts.isTemplateExpression(node)) file.strings.push(node.getText());
        ts.forEachChild(node, visit);
      };
      visit(source);
      return file;
    });
}

function isSpecifier({ parent }) {
  if (ts.isImportDeclaration(parent) || ts.isExportDeclaration(parent)) return true;
  if (ts.isCallExpression(parent)) return parent.expression.kind === ts.SyntaxKind.ImportKeyword;
  return ts.isImportTypeNode(parent.parent);
}

/** One cycle among `{ from, to, via }` edges, as its edges. */
function findCycle(edges) {
  const cleared = new Set();
  const walk = (node, trail) => {
    const start = trail.findIndex((edge) => edge.from === node);
    if (start >= 0) return trail.slice(start);
    if (cleared.has(node)) return undefined;
    for (const edge of edges) {
      const cycle = edge.from === node && edge.to !== node && walk(edge.to, [...trail, edge]);
      if (cycle) return cycle;
    }
    cleared.add(node);
    return undefined;
  };
  return edges.map(({ from }) => walk(from, [])).find(Boolean);
}

function* cycleProblems(among, edges) {
  const cycle = findCycle(edges);
  if (cycle)
    yield `A cycle among ${among}: ${cycle.map(({ from, to, via }) => `${from} -> ${to} (${via})`).join(', ')}`;
}

function* fileProblems(file, { path, manifest }) {
  for (const specifier of file.imports.filter((name) => !isBuiltin(name))) {
    if (specifier.startsWith('.')) {
      if (!posix.join(file.path, '..', specifier).startsWith(`${path}/`))
        yield `reaches out of its package for ${specifier}`;
      continue;
    }
    const name = packageOf(specifier);
    const rule = CONFINED.find(({ names, to }) => names.test(name) && !file.path.startsWith(to));
    if (rule) yield `imports ${name}, which only ${rule.to} may: ${rule.why}`;
    else if (!manifest.dependencies?.[name]) yield `imports ${name}, which ${path}/package.json does not list`;
  }
  if (!file.path.startsWith(CORE) && file.strings.some((text) => SQL.test(text)))
    yield 'holds SQL, which belongs in core';
}

function coreFolderEdges(files) {
  const folderOf = (path) =>
    path
      .slice(CORE.length)
      .split('/')[0]
      .replace(/\.[jt]s$/, '');
  return files.flatMap(({ path, imports }) =>
    imports
      .filter((specifier) => specifier.startsWith('.'))
      .map((specifier) => ({ from: folderOf(path), to: folderOf(posix.join(path, '..', specifier)), via: path })),
  );
}

/** An install from git has only the root's dependencies, so they must be exactly those of the packages. */
function* rootProblems(root, packages) {
  const { version } = root;
  const dependencies = { ...root.dependencies, ...root.optionalDependencies };
  const needed = new Set();
  for (const { path, manifest } of packages) {
    if (manifest.version !== version) yield `${path} is at version ${manifest.version}, and the root at ${version}`;
    for (const [name, range] of Object.entries({ ...manifest.dependencies, ...manifest.optionalDependencies })) {
      if (range.startsWith('workspace:')) continue;
      needed.add(name);
      if (dependencies[name] !== range) yield `The root package.json must list ${name} ${range}, as ${path} does`;
    }
  }
  for (const name of Object.keys(dependencies)) if (!needed.has(name)) yield `No package needs the root's ${name}`;
}

function* problemsIn(top) {
  const packages = workspacePackages(top);
  yield* rootProblems(readManifest(top), packages);
  const packageEdges = packages.flatMap(({ path, manifest }) =>
    Object.keys(manifest.dependencies ?? {}).map((to) => ({ from: manifest.name, to, via: `${path}/package.json` })),
  );
  yield* cycleProblems('the packages', packageEdges);
  for (const owner of packages) {
    const files = sourcesOf(owner);
    for (const file of files) for (const problem of fileProblems(file, owner)) yield `${file.path} ${problem}`;
    if (CORE.startsWith(owner.path)) yield* cycleProblems("core's folders", coreFolderEdges(files));
  }
}

const problems = [...problemsIn(process.argv[2] ?? TOP)];
console.log(problems.length > 0 ? problems.join('\n') : 'The layering holds.');
process.exitCode = problems.length > 0 ? 1 : 0;
