// Code that has the `go` command build or run one of the project's programs depends on that program.

import { folderOf } from '../../files/paths.js';
import { isTestFile, packageKey, resolveImport } from '../../languages/go/resolve.js';
import type { Call, FrameworkFile } from '../../model/framework-file.js';
import { HOLE } from '../../model/traced.js';

/** The arguments that may name a package, if the call builds one. */
function builtBy(file: FrameworkFile, call: Call): string[] {
  if (!/^(Command(Context)?|Build(WithEnvironment)?)$/.test(call.name)) return [];
  const module = file.origin(call.target)?.module ?? '';
  const words = call.args.flatMap((argument) => file.items(argument)).flatMap((item) => file.texts(item));
  if (module.endsWith('/gexec')) return words.slice(0, 1);
  const verb = words.findIndex((word) => /^(run|build|install)$/.test(word));
  // The tool's own path is often worked out.
  const tool = words[verb - 1] ?? '';
  if (module !== 'os/exec' || !(/(^|[/\\])go(\.exe)?$/.test(tool) || tool === HOLE)) return [];
  const named = words.slice(verb + 1).filter((word, at, all) => !word.startsWith('-') && all[at - 1] !== '-o');
  return named.length > 0 || tool === HOLE ? named : ['.'];
}

function programFiles({ workspace, path, packageFolder }: FrameworkFile, word: string): string[] {
  const mainIn = (folder: string): string[] =>
    workspace
      .providers(packageKey(folder))
      .flatMap((one) => (one.value === 'main' && !isTestFile(one.path) ? [one.path] : []));
  const known = word.slice(word.lastIndexOf(HOLE) + 1).replace(/^\//, './');
  if (!known) return [];
  // The command's `Dir` is often the module's folder.
  for (const start of [folderOf(path), packageFolder()]) {
    const place = workspace.join(start, known.replace(/\/\.\.\.$/, ''));
    if (known.endsWith('.go') && workspace.has(place)) return [place, ...mainIn(folderOf(place))];
    const folders = known.endsWith('/...') ? [...new Set(workspace.filesUnder(place).map(folderOf))] : [place];
    const files = known.startsWith('.') ? folders.flatMap(mainIn) : [];
    if (files.length > 0) return files;
  }
  const imported = known.startsWith('.') ? undefined : resolveImport(known, path, workspace);
  return imported?.kind === 'files' ? mainIn(folderOf(imported.files[0] ?? '')) : [];
}

export function readBuiltPrograms(file: FrameworkFile): void {
  for (const call of file.calls) {
    for (const path of new Set(builtBy(file, call).flatMap((word) => programFiles(file, word)))) {
      file.use(call, { path, symbol: '' });
      const main = file.exported(path, 'main');
      if (main.kind === 'symbol') file.use(call, main, { isCall: true });
    }
  }
}
