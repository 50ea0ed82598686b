// Astro: the pages and endpoints in `src/pages`, and its middleware.

import type { FrameworkFile } from '../../model/framework-file.js';
import { applicationOf, declareApplication } from '../file-routes/application.js';
import { exportsOf, runAhead, serve, serveMethods } from '../file-routes/handlers.js';
import { pagePaths } from '../file-routes/paths.js';
import type { Framework } from '../framework.js';

function read(file: FrameworkFile): void {
  if (!/src\/(pages|middleware)\b/.test(file.path)) return;
  const application = applicationOf(file, 'astro.config', /"astro"\s*:/);
  if (!application) return;
  const { inner, router } = application;
  if (/^src\/middleware(\/index)?\.[jt]s$/.test(inner)) runAhead(file, router, ['onRequest']);
  const [, stem, extension] = /^src\/pages\/(.*)\.(astro|[jt]s)$/.exec(inner) ?? [];
  if (!stem || /(^|\/)_/.test(stem)) return;
  declareApplication(file, application, 'base');
  const served = { router, paths: pagePaths(stem), middleware: exportsOf(file, [file.path], ['getStaticPaths']) };
  if (extension !== 'astro') serveMethods(file, served, 'ALL');
  else for (const page of exportsOf(file, [file.path], ['default'])) serve(file, served, 'GET', page);
}

export const astro: Framework = {
  name: 'Astro',
  reads: 'Pages and endpoints in `src/pages`, with `base` and middleware.',
  languages: ['TypeScript'],
  loads: /(^|\/)src\/(pages\/|(middleware|actions)\b)/,
  dependencies: ['astro'],
  read,
};
