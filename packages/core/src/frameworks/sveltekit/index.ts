// SvelteKit: the files that start with `+` below `src/routes`, and the server's hooks.

import { folderOf, foldersAbove, joinPath } from '../../files/paths.js';
import type { FrameworkFile } from '../../model/framework-file.js';
import { type Application, applicationOf, declareApplication, modulesAt } from '../file-routes/application.js';
import { exportsOf, runAhead, serve, serveMethods } from '../file-routes/handlers.js';
import { bracketPaths } from '../file-routes/paths.js';
import type { Framework } from '../framework.js';

const ROUTE_FILE = /^src\/routes\/(?:(.*)\/)?\+(server|page)(?:\.server|@[^/]*)?\.(?:[jt]s|svelte)$/;

/** The first of a page's `load` functions is its handler, or else its component. All else runs with that. */
function readPage(file: FrameworkFile, { folder, router }: Application, paths: string[]): void {
  const named = (above: string, name: string): string[] => modulesAt(file, joinPath(above, name));
  const here = folderOf(file.path);
  const components = file.workspace.filesIn(here).filter((path) => /\/\+page(@[^/]*)?\.svelte$/.test(path));
  const loaders = [...named(here, '+page.server'), ...named(here, '+page')].filter(
    (path) => !components.includes(path),
  );
  const [owner] = [...loaders.filter((path) => exportsOf(file, [path], ['load']).length > 0), ...components];
  const data = exportsOf(file, loaders, ['load']);
  if (components.includes(file.path)) {
    for (const given of [...data, ...exportsOf(file, loaders, ['actions'])])
      if (given.kind === 'symbol') file.use({ from: 'default', line: 1 }, given);
  }
  if (owner === file.path) {
    const layouts = foldersAbove(file.path)
      .filter((above) => above.length >= joinPath(folder, 'src/routes').length)
      .flatMap((above) => ['+layout', '+layout.server', '+error'].flatMap((name) => named(above, name)));
    const [handler, ...rest] = [...data, ...exportsOf(file, components, ['default'])];
    const middleware = [...rest, ...exportsOf(file, layouts, ['load', 'default'])];
    if (handler) serve(file, { router, paths, middleware }, 'GET', handler);
  }
  for (const actions of /\.server\.\w+$/.test(file.path) ? exportsOf(file, [file.path], ['actions']) : [])
    serve(file, { router, paths }, 'POST', actions);
}

function read(file: FrameworkFile): void {
  if (!/\/(\+|hooks\.server\.)[^/]*$/.test(file.path)) return;
  const application = applicationOf(file, 'svelte.config', /"@sveltejs\/kit"\s*:/);
  if (!application) return;
  const { inner, router } = application;
  if (/^src\/hooks\.server\.[jt]s$/.test(inner)) runAhead(file, router, ['handle', 'handleFetch', 'handleError']);
  const [, below = '', role] = ROUTE_FILE.exec(inner) ?? [];
  if (!role) return;
  declareApplication(file, application, 'base');
  if (role === 'server') serveMethods(file, { router, paths: bracketPaths(below) }, 'fallback');
  else readPage(file, application, bracketPaths(below));
}

export const svelteKit: Framework = {
  name: 'SvelteKit',
  reads: 'Endpoints, pages with their `load` functions and actions, layouts and server hooks.',
  languages: ['TypeScript'],
  loads: /(^|\/)(\+[^/]*|hooks(\.\w+)+|params\/[^/]+|service-worker(\/index)?\.\w+|instrumentation\.server\.\w+)$/,
  dependencies: ['@sveltejs/kit'],
  read,
};
