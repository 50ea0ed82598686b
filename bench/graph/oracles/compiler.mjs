// The compiler's own view of a checkout in which nothing is installed or built.
import { readFileSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { ts } from 'ts-morph';

export { ts };
export const SCRIPT = /\.[cm]?[jt]sx?$/;

function workspacePackages(root, files) {
  const packages = new Map();
  const folders = new Set(files.flatMap((file) => file.split('/').map((_, at, parts) => parts.slice(0, at).join('/'))));
  for (const folder of [...folders].sort((a, b) => b.length - a.length)) {
    const manifest = join(root, folder, 'package.json');
    if (folder && ts.sys.fileExists(manifest))
      packages.set(JSON.parse(readFileSync(manifest, 'utf8')).name, join(root, folder));
  }
  return packages;
}

/** A file system in which each of the checkout's packages is linked into `node_modules`, as an install would do. */
function linkedSystem(root, packages) {
  const modules = `${root}/node_modules`;
  const real = (path) => {
    const [, name, rest] =
      (path.startsWith(modules) && /^\/((?:@[^/]+\/)?[^/]+)(.*)$/.exec(path.slice(modules.length))) || [];
    return name && packages.has(name) ? packages.get(name) + rest : path;
  };
  return {
    ...ts.sys,
    fileExists: (path) => ts.sys.fileExists(real(path)),
    readFile: (path) => ts.sys.readFile(real(path)),
    directoryExists: (path) =>
      path === modules ||
      (dirname(path) === modules && basename(path)[0] === '@') ||
      ts.sys.directoryExists(real(path)),
    realpath: real,
    onUnRecoverableConfigFileDiagnostic: () => undefined,
  };
}

export function openCheckout(root, files) {
  const packages = workspacePackages(root, files);
  const system = linkedSystem(root, packages);
  const configs = new Map();
  const parse = (path) => {
    if (!configs.has(path)) configs.set(path, ts.getParsedCommandLineOfConfigFile(path, undefined, system));
    return configs.get(path);
  };
  /** The nearest config's options, or those of a project that it references and that includes the file. */
  const optionsFor = (file) => {
    const path =
      ts.findConfigFile(dirname(file), system.fileExists) ??
      ts.findConfigFile(dirname(file), system.fileExists, 'jsconfig.json');
    const nearest = path?.startsWith(root) ? parse(path) : undefined;
    const family = [
      nearest,
      ...(nearest?.projectReferences ?? []).map((to) => parse(ts.resolveProjectReferencePath(to))),
    ];
    const owner = family.find((config) => config?.fileNames.includes(file)) ?? nearest;
    return {
      moduleResolution: ts.ModuleResolutionKind.Bundler,
      ...owner?.options,
      allowJs: true,
      resolveJsonModule: true,
    };
  };
  const options = new Map();
  const optionsOf = (file) => options.get(file) ?? options.set(file, optionsFor(file)).get(file);
  return {
    optionsOf,
    isOwnPackage: (specifier) =>
      [...packages.keys(), JSON.parse(system.readFile(join(root, 'package.json')) ?? '{}').name].some((name) =>
        `${specifier}/`.startsWith(`${name}/`),
      ),
    resolve: (specifier, file) => ts.resolveModuleName(specifier, file, optionsOf(file), system).resolvedModule,
    pathOf: (file) => relative(root, file),
  };
}

export const lineOf = (node, source = node.getSourceFile()) =>
  source.getLineAndCharacterOfPosition(node.getStart(source)).line + 1;

export const percent = (part, whole) =>
  `${whole === 0 ? 'n/a' : `${((100 * part) / whole).toFixed(2)}%`} (${part}/${whole})`;
