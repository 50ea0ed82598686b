import { expect, test } from 'vitest';
import { makeFolder, writeFiles } from '#test/folders.js';
import { openAt, projectOf } from '#test/project.js';

const JAVASCRIPT = {
  'package.json': '{ "name": "@acme/shop", "bin": { "shop": "./dist/cli.js" } }',
  'src/cli.ts': "import { total } from './cart.js';\nfunction main() { console.log(total()); }\nmain();\n",
  'src/cart.ts': 'export function total() { return 1; }\n',
};
const spawning = (code: string) => `import { exec, execFile, execSync, spawn } from 'node:child_process';
import path from 'node:path';
import { promisify } from 'node:util';
import { execa } from 'execa';
test('runs', () => { ${code}; });
`;
const PYTHON = {
  'pyproject.toml': '[project]\nname = "shop"\n[project.scripts]\nshop = "shop.cli:start"\n',
  'src/shop/__init__.py': '',
  'src/shop/cart.py': 'def total():\n    return 1\n',
  'src/shop/cli.py': 'from .cart import total\n\ndef start():\n    print(total())\n',
  'src/shop/__main__.py': 'from .cli import start\n\nif __name__ == "__main__":\n    start()\n',
};
const running = (code: string) =>
  `import os, shutil, subprocess, sys\nfrom pathlib import Path\n\ndef test_runs(extra):\n    ${code}\n`;

async function dependents(files, target: string) {
  return (await (await projectOf(files)).blast(target)).dependents.map(({ path }) => path);
}

test.each([
  "spawn('node', ['--import', 'tsx', 'src/cli.ts'])",
  "execSync('cd . && NODE_ENV=test node dist/cli.js --help')",
  "execSync('npx shop add')",
  "execa('shop', ['add'])",
  "spawn(process.execPath, [path.join(__dirname, '..', 'dist', 'cli.js')])",
  "const cli = path.resolve(import.meta.dirname, '../src/cli.ts'); exec('tsx ' + cli + ' add')",
  "const run = promisify(execFile); run('node', ['dist/cli.js'])",
])('%s selects the test', async (code) => {
  const project = await projectOf({ ...JAVASCRIPT, 'test/cli.test.ts': spawning(code) });
  expect((await project.tests(['src/cart.ts#total'])).tests).toEqual(['test/cli.test.ts']);
});

test.each([
  "subprocess.run([sys.executable, '-m', 'shop'] + extra)",
  "subprocess.check_output(args=['uv', 'run', 'shop', 'add'])",
  "subprocess.run([shutil.which('shop')])",
  "subprocess.run('python -m shop add'.split())",
  "os.system('python src/shop/__main__.py')",
  "subprocess.run([sys.executable, os.path.join(extra, 'shop', '__main__.py')])",
  "subprocess.run([sys.executable, str(Path(__file__).parent.parent / 'src' / 'shop' / '__main__.py')])",
])('%s depends on the program', async (code) => {
  const files = { ...PYTHON, 'tests/test_cli.py': running(code) };
  expect(await dependents(files, 'src/shop/cart.py#total')).toContain('tests/test_cli.py');
});

test('a file that another program is given is not started', async () => {
  const files = { ...JAVASCRIPT, 'test/git.test.ts': spawning("execSync('git add src/cli.ts shop')") };
  expect(await dependents(files, 'src/cart.ts#total')).toEqual(['src/cli.ts']);
});

test('follows an edit of the manifest', async () => {
  const root = makeFolder({ ...JAVASCRIPT, 'test/cli.test.ts': spawning("execSync('store')") });
  const project = await openAt(root);
  expect((await project.tests(['src/cart.ts#total'])).tests).toEqual([]);
  writeFiles(root, { 'package.json': '{ "name": "@acme/store", "bin": "./dist/cli.js" }' });
  expect((await project.tests(['src/cart.ts#total'])).tests).toEqual(['test/cli.test.ts']);
});
