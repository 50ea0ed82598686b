import { accessSync, constants, statSync } from 'node:fs';
import { basename, delimiter, isAbsolute, join } from 'node:path';
import { codeOf } from './errors.js';

/** `npm run` and `npx` put these on the PATH, and what they hold is the project's. */
const PACKAGE_PROGRAMS = /[\\/]node_modules[\\/]\.bin[\\/]?$/;

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch (error) {
    if (!codeOf(error)) throw error;
    return false;
  }
}

/**
 * The absolute path of an installed program, or undefined. Given a bare name, Windows looks in the working folder first,
 * and so does any system whose PATH has `.` or an empty entry: either would run a file of the project. A name that has
 * a folder in it is the caller's own choice, and comes back as it is.
 */
export function findProgram(name: string): string | undefined {
  if (basename(name) !== name) return name;
  const file = process.platform === 'win32' && !/\.(exe|com)$/i.test(name) ? `${name}.exe` : name;
  return (process.env.PATH ?? '/usr/bin:/bin')
    .split(delimiter)
    .map((folder) => folder.replace(/^"(.*)"$/, '$1'))
    .filter((folder) => isAbsolute(folder) && !PACKAGE_PROGRAMS.test(folder))
    .map((folder) => join(folder, file))
    .find(isProgram);
}
