// What a route's module serves, however its path came to be known.

import type { FrameworkFile } from '../../model/framework-file.js';
import { exportsOf, serve, tie } from '../file-routes/handlers.js';

export interface RouteModule {
  router: string;
  path: string;
  paths: string[];
  /** The modules of the routes around it, from the root on. */
  parents: string[];
}

const MIDDLEWARE = ['middleware', 'unstable_middleware'];
const OF_A_PAGE = 'default clientLoader clientAction meta links headers Layout ErrorBoundary HydrateFallback'.split(
  ' ',
);

/** `isLayout` says that a GET of its path is another module's to serve. */
export function serveModule(
  file: FrameworkFile,
  { router, path, paths, parents }: RouteModule,
  isLayout: boolean,
): void {
  const own = (...names: string[]): ReturnType<typeof exportsOf> => exportsOf(file, [path], names);
  const [[loader], [action], [component]] = [own('loader'), own('action'), own('default')];
  const guards = exportsOf(file, [...parents, path], MIDDLEWARE);
  // Without a component it is a resource, for which the loaders around it do not run.
  const page = component ? [...exportsOf(file, parents, ['loader', ...OF_A_PAGE]), ...own(...OF_A_PAGE)] : [];
  const handler = loader ?? component;
  if (handler && !isLayout) serve(file, { router, paths, middleware: [...guards, ...page] }, 'GET', handler);
  if (action) serve(file, { router, paths, middleware: guards }, 'POST', action);
  for (const data of [loader, action]) if (component && data) tie(file, component, data);
}
