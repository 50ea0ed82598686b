// The package of Kotlin's grammar compiles a native addon as it installs, wherever it has none ready-made. cograph needs
// only its WASM build, so a bundle carries a copy of that, and no user installs the package.
import { execSync } from 'node:child_process';
import { copyFileSync, existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { readManifest, TOP } from './workspace.mjs';

const PACKAGE = '@tree-sitter-grammars/tree-sitter-kotlin';
const CORE = join(TOP, 'packages', 'core');

export const kotlinGrammarVersion = () => readManifest(CORE).devDependencies[PACKAGE];

function copyFrom(installedIn, outdir) {
  const folder = join(installedIn, 'node_modules', PACKAGE);
  copyFileSync(join(folder, 'tree-sitter-kotlin.wasm'), join(outdir, 'tree-sitter-kotlin.wasm'));
  copyFileSync(join(folder, 'LICENSE'), join(outdir, 'tree-sitter-kotlin.LICENSE'));
}

export function copyKotlinGrammar(outdir) {
  if (existsSync(join(CORE, 'node_modules', PACKAGE))) return copyFrom(CORE, outdir);
  // An install from git has only the root's dependencies, and would run the package's script if it were one of them.
  const scratch = mkdtempSync(join(tmpdir(), 'cograph-grammar-'));
  try {
    const dependencies = { [PACKAGE]: kotlinGrammarVersion() };
    writeFileSync(join(scratch, 'package.json'), JSON.stringify({ dependencies }));
    // npm hands the flags of the outer install down, such as `--global`.
    const flags = '--ignore-scripts --no-global --no-dry-run --no-audit --no-fund --prefix .';
    execSync(`npm install ${flags}`, { cwd: scratch, stdio: ['ignore', 2, 2] });
    copyFrom(scratch, outdir);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
