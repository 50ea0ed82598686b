// The declarations of the standard library and the DOM, which ts-morph keeps in its entry point.
import { requireModule } from '../../../support/lazy.js';
import { compiler } from '../compiler.js';

export const LIBRARY_FOLDER = '/cograph-lib';

/** By file name. Call it in the checker's own thread, whose module cache it changes. */
export function loadLibraries(): Map<string, string> {
  // That entry point would otherwise compile the compiler a second time.
  const filename = requireModule.resolve('@ts-morph/common/dist/typescript.js');
  requireModule.cache[filename] ??= { id: filename, filename, loaded: true, exports: compiler } as NodeJS.Module;
  const { getLibFiles } = requireModule('@ts-morph/common') as typeof import('@ts-morph/common');
  return new Map(getLibFiles().map(({ fileName, text }) => [`${LIBRARY_FOLDER}/${fileName}`, text]));
}
