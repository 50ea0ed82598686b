import { foldersFrom, joinPath, relativeOrDot } from '../../files/paths.js';
import type { TestProject } from '../../model/runner.js';

const IS_WINDOWS = process.platform === 'win32';
const INTERPRETERS = ['.venv', 'venv'].map((name) => `${name}/${IS_WINDOWS ? 'Scripts/python.exe' : 'bin/python'}`);
const MANAGERS = Object.entries({
  // uv would install the project's dependencies first.
  'uv.lock': ['uv', 'run', '--no-sync'],
  'poetry.lock': ['poetry', 'run'],
  'pdm.lock': ['pdm', 'run'],
  'Pipfile.lock': ['pipenv', 'run'],
});

/** The command that starts the project's Python in a folder. An environment that is there needs no other program. */
export function pythonFor({ exists }: TestProject, cwd: string): string[] {
  for (const folder of foldersFrom(cwd)) {
    const interpreter = INTERPRETERS.map((path) => joinPath(folder, path)).find(exists);
    if (interpreter) return [relativeOrDot(cwd, interpreter)];
    const manager = MANAGERS.find(([lock]) => exists(joinPath(folder, lock)));
    if (manager) return [...manager[1], 'python'];
  }
  return [IS_WINDOWS ? 'python' : 'python3'];
}
