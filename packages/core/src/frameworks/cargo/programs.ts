// Code that starts one of the project's binaries depends on its `main`.

import { globMatcher } from '../../files/globs.js';
import { folderOf } from '../../files/paths.js';
import type { FrameworkFile } from '../../model/framework-file.js';
import { contentsOf, placeOf, rustTokens } from '../source-text/rust-items.js';
import { allTokens, beside, is, type Token } from '../source-text/tokens.js';
import { type Target, targetsOf } from './targets.js';

const VARIABLE = 'CARGO_BIN_EXE_';
/** Of assert_cmd, snapbox, insta-cmd and test_bin. */
const FINDER = /^(cargo_bin(_cmd)?|get_cargo_bin|get_test_bin|main_binary)$/;
const MAY_START = /CARGO_BIN_EXE_|cargo_bin|get_test_bin|main_binary|current_exe|trycmd/;

/** The name of the binary that is asked for here, which is empty if it is not written out. */
function binaryAt(token: Token): string | undefined {
  if (token.kind === 'string') return token.text.startsWith(VARIABLE) ? token.text.slice(VARIABLE.length) : undefined;
  const args = beside(token, is(beside(token, 1), '!') ? 2 : 1);
  if (is(token, 'TestCases') && is(args, '::')) return '';
  if (!is(args, '(') || is(beside(token, -1), 'fn')) return undefined;
  if (!FINDER.test(token.text)) return undefined;
  return args?.parts[0]?.kind === 'string' ? args.parts[0].text : '';
}

export function readStartedBinaries(file: FrameworkFile): void {
  const { workspace, path } = file;
  if (!MAY_START.test(workspace.read(path) ?? '')) return;
  const binariesIn = (folder: string): Target[] => targetsOf(workspace, folder).filter(({ kind }) => kind === 'bin');
  const own = binariesIn(file.packageFolder());
  const all = workspace.filesNamed('Cargo.toml').map(folderOf).flatMap(binariesIn);
  const isAmongTests = /(^|\/)tests\//.test(path);
  for (const token of allTokens(rustTokens(file, path).parts)) {
    // Older tests find the binary beside their own.
    const name = isAmongTests && is(token, 'current_exe') ? '' : binaryAt(token);
    if (name === undefined) continue;
    const isNamed = (target: Target): boolean => target.name === name;
    const named = own.some(isNamed) ? own.filter(isNamed) : all.filter(isNamed);
    const meant = named.length > 0 ? named : own.length > 0 ? own : all;
    for (const { root } of meant) {
      const main = file.exported(root, 'main');
      const entry = main.kind === 'symbol' ? main : { path: root, symbol: '' };
      file.use(placeOf(file, token), entry, { isCall: true, isPossible: named.length !== 1 });
    }
  }
}

/** trybuild compiles, and may run, the files that a test names by a glob. No crate has them. */
export function readCompiledCases(file: FrameworkFile): void {
  const { workspace } = file;
  if (!workspace.read(file.path)?.includes('trybuild')) return;
  for (const call of file.calls.filter(({ name }) => name === 'pass' || name === 'compile_fail')) {
    const pattern = file.text(call.args[0]);
    if (!pattern) continue;
    const [folder, matches] = [file.packageFolder(), globMatcher([pattern.replace(/^\.\//, '')])];
    const cases = workspace.filesUnder(folder).filter((path) => matches(path.slice(folder ? folder.length + 1 : 0)));
    for (const path of cases) {
      const names = contentsOf(rustTokens(file, path)).items.map(({ name }) => name.text);
      for (const symbol of ['', ...names]) file.use(call, { path, symbol });
    }
  }
}
