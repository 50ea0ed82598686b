import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';

/** Path to content; null deletes the path. */
export type Files = Record<string, string | Uint8Array | null>;

export function writeFiles(root: string, files: Files) {
  for (const [path, content] of Object.entries(files)) {
    const target = join(root, path);
    if (content === null) {
      rmSync(target, { recursive: true, force: true });
    } else {
      mkdirSync(dirname(target), { recursive: true });
      writeFileSync(target, content);
    }
  }
}

/** A scratch folder that goes when the test ends. */
export function makeFolder(files: Files = {}) {
  const root = realpathSync.native(mkdtempSync(join(tmpdir(), 'cograph-')));
  onTestFinished(() => rmSync(root, { recursive: true, force: true, maxRetries: 5 }));
  writeFiles(root, files);
  return root;
}

/** Without the maintenance that git would start after every commit. */
export function git(root: string, ...args: string[]) {
  return execFileSync('git', ['-c', 'maintenance.auto=false', ...args], { cwd: root, encoding: 'utf8', stdio: 'pipe' });
}

export function commitAll(root: string, message = 'change') {
  git(root, 'add', '-A');
  git(root, 'commit', '-q', '--allow-empty', '-m', message);
}

/** A scratch git repository with the files committed on `main`. */
export function makeRepo(files: Files = {}) {
  const root = makeFolder(files);
  git(root, 'init', '-q', '-b', 'main');
  // Two repositories with the same first commit would count as clones, and be offered each other's backups.
  commitAll(root, `start\n\n${basename(root)}`);
  return root;
}
