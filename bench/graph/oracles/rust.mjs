// What Cargo, the compiler's dependency files and rust-analyzer say about a checkout.
import { existsSync, readFileSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { run } from './tools.mjs';

const jsonLines = (text) =>
  text
    .split('\n')
    .filter((line) => line.startsWith('{'))
    .map((line) => JSON.parse(line));

/** Each compiled target, with the files that the compiler read for it. */
function compiledUnits(root) {
  const messages = jsonLines(
    run('cargo', ['check', '--workspace', '--ignore-rust-version', '--quiet', '--message-format=json'], { cwd: root }),
  );
  return messages.flatMap(({ reason, target, filenames }) => {
    if (reason !== 'compiler-artifact' || !target.src_path.startsWith(root)) return [];
    const listing = join(dirname(filenames[0]), basename(filenames[0]).replace(/^lib(.*)\.\w+$/, '$1.d'));
    if (!listing.endsWith('.d') || !existsSync(listing)) return [];
    const files = readFileSync(listing, 'utf8')
      .split('\n')[0]
      .split(' ')
      .filter((path) => path.endsWith('.rs'));
    return [{ root: relative(root, target.src_path), files: files.map((path) => relative(root, resolve(root, path))) }];
  });
}

/** Each name in the code, with where it is defined. */
function boundNames(root) {
  const [paths, ranges, homes, sets, results, targets] = Array.from({ length: 6 }, () => new Map());
  for (const entry of jsonLines(run(process.env.RUST_ANALYZER ?? 'rust-analyzer', ['lsif', root]))) {
    const { id, label, outV, inV, inVs } = entry;
    if (label === 'document') paths.set(id, relative(root, fileURLToPath(entry.uri)));
    else if (label === 'range') ranges.set(id, entry);
    else if (label === 'contains') for (const range of inVs) homes.set(range, paths.get(outV));
    else if (label === 'next') sets.set(outV, inV);
    else if (label === 'textDocument/definition') results.set(outV, inV);
    else if (label === 'item' && !entry.property)
      targets.set(outV, { range: inVs[0], path: paths.get(entry.document) });
  }
  const texts = new Map();
  const place = (path, { start, end }) => {
    if (!texts.has(path)) texts.set(path, readFileSync(resolve(root, path), 'utf8').split('\n'));
    const line = texts.get(path)[start.line] ?? '';
    return {
      path,
      line: start.line + 1,
      text: line.slice(start.character, end.character),
      before: line.slice(0, start.character),
      after: line.slice(end.character),
    };
  };
  return [...sets].flatMap(([range, set]) => {
    const target = targets.get(results.get(set));
    // A module's definition is its whole file.
    const definition = target && ranges.get(target.range);
    if (!definition || !homes.get(range) || definition.start.line !== definition.end.line) return [];
    return [{ use: place(homes.get(range), ranges.get(range)), definition: place(target.path, definition) }];
  });
}

export function rust(root) {
  const { packages } = JSON.parse(run('cargo', ['metadata', '--no-deps', '--format-version=1'], { cwd: root }));
  const folderOf = (folder) => `${relative(root, folder)}/`.replace(/^\//, '');
  const homeOf = (each) => folderOf(dirname(each.manifest_path));
  const names = boundNames(root).filter(({ use }) => /^\w+$/.test(use.text) && !/^\s*\/\//.test(use.before));
  const calls = names.filter(
    ({ use }) => /^(::<.*>)?(\(|![([{ ])/.test(use.after) && !/\b(fn|struct) $/.test(use.before),
  );
  const isFunction = ({ before }) => /\b(fn|macro_rules!|struct) $/.test(before);
  return {
    skipsCode: true,
    files: [...new Set(names.map(({ use }) => use.path))],
    packages: packages.map(homeOf).sort((a, b) => b.length - a.length),
    crates: packages.flatMap((each) =>
      each.dependencies.filter(({ path }) => path).map(({ path }) => [homeOf(each), folderOf(path)]),
    ),
    units: compiledUnits(root),
    uses: names.map(({ use, definition }) => [use.path, definition.path]),
    calls: calls.map(({ use, definition }) => ({
      from: use.path,
      line: use.line,
      to: definition.path,
      symbol: isFunction(definition) ? definition.text : '',
    })),
  };
}
