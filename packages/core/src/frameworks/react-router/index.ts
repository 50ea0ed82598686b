// React Router as a framework, and Remix before it.

import { joinPath } from '../../files/paths.js';
import type { FrameworkFile } from '../../model/framework-file.js';
import { applicationOf, declareApplication, modulesAt } from '../file-routes/application.js';
import type { Framework } from '../framework.js';
import { readRouteConfig } from './config.js';
import { readFlatRoute } from './flat.js';

function read(file: FrameworkFile): void {
  if (!/\/routes[./]/.test(file.path)) return;
  const application = applicationOf(file, 'react-router.config', /"@(react-router|remix-run)\/(dev|react)"\s*:/);
  const [, top, rest] = /^(app|src|src\/app)\/routes(\/|\.[jt]s$)/.exec(application?.inner ?? '') ?? [];
  if (!application || !top) return;
  const { folder, router } = application;
  const routes = joinPath(folder, top, 'routes');
  const root = modulesAt(file, joinPath(folder, top, 'root'));
  declareApplication(file, application, 'basename');
  if (rest !== '/') {
    readRouteConfig(file, router, root);
    return;
  }
  const [config] = modulesAt(file, routes);
  if (!config || /\bflatRoutes\b/.test(file.workspace.read(config) ?? '')) readFlatRoute(file, router, routes, root);
}

export const reactRouter: Framework = {
  name: 'React Router',
  reads: 'Loaders, actions and pages, from `routes.ts` or from flat file names as in Remix.',
  languages: ['TypeScript'],
  loads: /(^|\/)(routes\/|(routes|root|entry\.\w+)\.\w+$)/,
  dependencies: ['@react-router/dev', '@remix-run/dev', '@remix-run/react'],
  read,
};
