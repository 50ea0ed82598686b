// Nuxt: the handlers and middleware in its `server` folder, and what it imports by itself.

import type { FrameworkFile } from '../../model/framework-file.js';
import { applicationOf } from '../file-routes/application.js';
import { exportsOf, runAhead, serve } from '../file-routes/handlers.js';
import { pagePaths } from '../file-routes/paths.js';
import type { Framework } from '../framework.js';
import { readAutoImports } from './auto-imports.js';

const SERVER_FILE =
  /^(?:src\/)?server\/(api|routes|middleware)\/(.*?)(?:\.(get|post|put|patch|delete|head|options))?(?<!\.d)\.[cm]?[jt]s$/;

function read(file: FrameworkFile): void {
  const application = applicationOf(file, 'nuxt.config', /"nuxt"\s*:/);
  if (application) readAutoImports(file, application);
  const [, role, stem = '', method = 'ANY'] = SERVER_FILE.exec(application?.inner ?? '') ?? [];
  if (!application || !role) return;
  const { router } = application;
  if (role === 'middleware') {
    runAhead(file, router, ['default']);
    return;
  }
  file.router(router, { isApp: true });
  const paths = pagePaths(role === 'api' ? `api/${stem}` : stem);
  for (const handler of exportsOf(file, [file.path], ['default'])) serve(file, { router, paths }, method, handler);
}

export const nuxt: Framework = {
  name: 'Nuxt',
  reads: 'Handlers in `server/api` and `server/routes`, `server/middleware`, and what is imported automatically.',
  languages: ['TypeScript'],
  loads:
    /(^|\/)(pages|layouts|middleware|plugins|modules|components|composables|utils|stores|server|shared)\/|(^|\/)(app|error|router\.options)\.\w+$/,
  dependencies: ['nuxt'],
  read,
};
