// `cargo test` takes targets, and parts of the names of tests.

import { folderOf } from '../../files/paths.js';
import { manifestIn } from '../../languages/rust/cargo.js';
import { valuesAt } from '../../languages/toml.js';
import type { Workspace } from '../../model/language.js';
import type { Invocation } from '../../model/runner.js';
import { pushTo } from '../../support/collections.js';
import { type Home, homesOf } from './homes.js';
import { isOff, targetsOf } from './targets.js';

const DOC_TEST = /^\s*(\/\/[/!]|\*)?\s*(```|~~~)|^\s*\/\/[/!] {5}\S|\bdoc\s*=\s*include_str/m;

const KEYWORD =
  'abstract|as|async|await|become|box|break|const|continue|do|dyn|else|enum|extern|false|final|fn|for|gen|if|impl|in|let|loop|macro|match|mod|move|mut|override|priv|pub|ref|return|static|struct|trait|true|try|type|typeof|unsafe|unsized|use|virtual|where|while|yield';
const UP_TO_KEYWORD = new RegExp(`^.*::(?=(${KEYWORD})::)`);

/** Whether a test's name spells a keyword with `r#` depends on the edition, so a filter starts at the last one. */
const filterOf = (prefix: string): string => prefix.replace(UP_TO_KEYWORD, '');

/** The command that runs all the tests of a home's target. */
export function commandFor({ target: { kind, name }, features }: Home): string[] {
  const selector = kind === 'lib' ? ['--lib'] : name.startsWith('-') ? [`--${kind}=${name}`] : [`--${kind}`, name];
  return ['cargo', 'test', ...selector, ...(features.length > 0 ? ['--features', features.join(',')] : [])];
}

function hasDocTests(workspace: Workspace, folder: string): boolean {
  const library = targetsOf(workspace, folder).find(({ kind }) => kind === 'lib');
  const table = valuesAt(manifestIn(workspace, folder), 'lib');
  const types = valuesAt(table, 'crate-type');
  const isLinkable = types.length === 0 || types.some((type) => /^(r?lib|proc-macro)$/.test(String(type)));
  if (!library || !isLinkable || isOff(table, 'doctest')) return false;
  return workspace
    .filesUnder(folderOf(library.root))
    .some((path) => path.endsWith('.rs') && DOC_TEST.test(workspace.read(path) ?? ''));
}

/** One for each target, since a filter holds for all that a command runs, and their output does not say whose it is. */
export function invocationsOf(workspace: Workspace, folder: string, paths: readonly string[]): Invocation[] {
  const groups = new Map<string, { path: string; home: Home }[]>();
  for (const path of paths)
    for (const home of homesOf(workspace, folder, path)) pushTo(groups, commandFor(home).join('\0'), { path, home });
  const invocations = [...groups].map(([command, members]) => {
    const prefixes = [...new Set(members.map(({ home }) => filterOf(home.prefix)))];
    const filters = prefixes.includes('') ? [] : ['--', ...prefixes];
    return {
      cwd: folder,
      argv: [...command.split('\0'), ...filters],
      files: [...new Set(members.map(({ path }) => path))],
    };
  });
  // The graph does not know what a doc test uses, so they all run with any other test of their package.
  const docs = hasDocTests(workspace, folder) ? [{ cwd: folder, argv: ['cargo', 'test', '--doc'], files: [] }] : [];
  return [...invocations, ...docs];
}
