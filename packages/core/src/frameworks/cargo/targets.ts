// What a package builds: the targets that its manifest lists, and those that Cargo finds by the layout.

import { joinPath, nameOf } from '../../files/paths.js';
import { manifestIn, textAt } from '../../languages/rust/cargo.js';
import { valuesAt } from '../../languages/toml.js';
import type { Workspace } from '../../model/language.js';
import { stringsIn } from '../../support/collections.js';

export interface Target {
  kind: 'lib' | 'bin' | 'test' | 'example' | 'bench';
  name: string;
  /** Its crate's first file. */
  root: string;
  /** Whether `cargo test` runs it. */
  isTested: boolean;
  /** Without the standard harness it is a program, which passes or fails as a whole. */
  hasHarness: boolean;
  requiredFeatures: string[];
}

const LAYOUT = [
  ['bin', 'src/bin', 'autobins'],
  ['test', 'tests', 'autotests'],
  ['example', 'examples', 'autoexamples'],
  ['bench', 'benches', 'autobenches'],
] as const;

export const isOff = (table: unknown, ...keys: string[]): boolean => valuesAt(table, ...keys).includes(false);

function targetOf(kind: Target['kind'], name: string, root: string, table?: unknown): Target {
  const [test = kind !== 'example' && kind !== 'bench'] = valuesAt(table, 'test');
  const requiredFeatures = stringsIn(valuesAt(table, 'required-features'));
  return { kind, name, root, isTested: test === true, hasHarness: !isOff(table, 'harness'), requiredFeatures };
}

/** `x.rs` and `x/main.rs`, by name. */
function rootsIn(workspace: Workspace, folder: string): [name: string, root: string][] {
  return [...workspace.filesIn(folder), ...workspace.filesNamed('main.rs')].flatMap((path): [string, string][] => {
    const below = path.startsWith(`${folder}/`) ? path.slice(folder.length + 1) : '';
    const name = /^([^/.][^/]*?)(\/main)?\.rs$/.exec(below)?.[1];
    return name ? [[name, path]] : [];
  });
}

export function targetsOf(workspace: Workspace, folder: string): Target[] {
  return workspace.memo(`cargo targets ${folder}`, () => {
    const manifest = manifestIn(workspace, folder);
    if (manifest && valuesAt(manifest, 'package').length === 0) return [];
    const own = textAt(manifest, 'package', 'name') ?? nameOf(folder);
    const [lib] = valuesAt(manifest, 'lib');
    const library = targetOf('lib', own, joinPath(folder, textAt(lib, 'path') ?? 'src/lib.rs'), lib);
    const others = LAYOUT.flatMap(([kind, place, auto]) => {
      const found = new Map(rootsIn(workspace, joinPath(folder, place)));
      const main = joinPath(folder, 'src/main.rs');
      if (kind === 'bin' && workspace.has(main)) found.set(own, main);
      const listed = valuesAt(manifest, kind).map((table) => {
        const [name = '', path] = [textAt(table, 'name'), textAt(table, 'path')];
        return targetOf(kind, name, path ? joinPath(folder, path) : (found.get(name) ?? ''), table);
      });
      const unlisted = [...found].filter(
        ([name, root]) => !listed.some((one) => one.name === name || one.root === root),
      );
      return isOff(manifest, 'package', auto)
        ? listed
        : [...listed, ...unlisted.map(([name, root]) => targetOf(kind, name, root))];
    });
    const hasLibrary = lib !== undefined || !isOff(manifest, 'package', 'autolib');
    return [...(hasLibrary ? [library] : []), ...others].filter(({ root }) => workspace.has(root));
  });
}

/** The features that are on unless a flag says otherwise. */
export function defaultFeatures(workspace: Workspace, folder: string): Set<string> {
  const features = new Set(['default']);
  for (const feature of features) {
    const implied = stringsIn(valuesAt(manifestIn(workspace, folder), 'features', feature));
    for (const name of implied) features.add(name.replace(/\/.*/, ''));
  }
  return features;
}
