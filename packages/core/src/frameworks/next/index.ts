// Next.js: the `app` and `pages` folders, and the middleware beside them.

import { foldersAbove, joinPath } from '../../files/paths.js';
import type { FrameworkFile } from '../../model/framework-file.js';
import { HOLE, memberOf } from '../../model/traced.js';
import { type Application, applicationOf, declareApplication, modulesAt } from '../file-routes/application.js';
import { exportsOf, runAhead, serve, serveMethods, tie } from '../file-routes/handlers.js';
import { bracketPaths, pagePaths } from '../file-routes/paths.js';
import type { Framework } from '../framework.js';

const APP_FILE = /^((?:src\/)?app)\/(?:(.*)\/)?(page|route)\.[jt]sx?$/;
const PAGES_FILE = /^((?:src\/)?pages)\/(.*)(?<!\.d)\.[jt]sx?$/;
const MIDDLEWARE_FILE = /^(src\/)?(middleware|proxy)\.[jt]s$/;
const MIDDLEWARE_EXPORTS = ['middleware', 'proxy', 'default'];
const AROUND_A_PAGE = ['layout', 'template', 'loading', 'error', 'not-found'];
const SEGMENT_EXPORTS = ['generateMetadata', 'metadata', 'generateViewport', 'viewport', 'generateStaticParams'];
const DATA_EXPORTS = ['getServerSideProps', 'getStaticProps', 'getStaticPaths'];

function readAppFile(
  file: FrameworkFile,
  { folder, router }: Application,
  [, top = '', below = '', role]: string[],
): void {
  // A private folder has no routes, and one that intercepts shows another route's URL.
  if (/(^|\/)(_|\(\.+\))/.test(below)) return;
  const paths = bracketPaths(below.replace(/(^|\/)@[^/]+/g, '').replace(/%5F/gi, '_'));
  if (role === 'route') {
    serveMethods(file, { router, paths });
    return;
  }
  const around = foldersAbove(file.path)
    .filter((above) => above.length >= joinPath(folder, top).length)
    .flatMap((above) => AROUND_A_PAGE.flatMap((name) => modulesAt(file, joinPath(above, name))));
  const middleware = [
    ...exportsOf(file, around, ['default', ...SEGMENT_EXPORTS]),
    ...exportsOf(file, [file.path], SEGMENT_EXPORTS),
  ];
  for (const page of exportsOf(file, [file.path], ['default'])) serve(file, { router, paths, middleware }, 'GET', page);
}

function readPagesFile(file: FrameworkFile, { folder, router }: Application, [, top = '', stem = '']: string[]): void {
  if (/^_(app|document|error)$/.test(stem)) return;
  const isApi = /^api(\/|$)/.test(stem);
  const around = isApi ? [] : ['_app', '_document'].flatMap((name) => modulesAt(file, joinPath(folder, top, name)));
  const middleware = [...exportsOf(file, around, ['default']), ...exportsOf(file, [file.path], DATA_EXPORTS)];
  for (const handler of exportsOf(file, [file.path], ['default']))
    serve(file, { router, paths: pagePaths(stem), middleware }, isApi ? 'ANY' : 'GET', handler);
}

/** The plain segments that a matcher starts with. What a pattern leaves out further on is not worked out. */
function matchedPrefixes(file: FrameworkFile): string[] {
  const prefixes = file.items(memberOf(file.exported(file.path, 'config'), 'matcher')).map((matcher) => {
    const pattern = file.text(matcher) ?? file.text(memberOf(matcher, 'source')) ?? HOLE;
    return /^(\/[\w.-]+(?=\/|$))*/.exec(pattern)?.[0] ?? '';
  });
  return prefixes.length > 0 ? prefixes : [''];
}

function readMiddleware(file: FrameworkFile, router: string): void {
  runAhead(file, router, MIDDLEWARE_EXPORTS, matchedPrefixes(file));
  for (const code of exportsOf(file, [file.path], MIDDLEWARE_EXPORTS))
    for (const config of exportsOf(file, [file.path], ['config'])) tie(file, code, config);
}

function read(file: FrameworkFile): void {
  if (!/(^|\/)(pages\/|(page|route|middleware|proxy)\.\w+$)/.test(file.path)) return;
  const application = applicationOf(file, 'next.config', /"next"\s*:/);
  if (!application) return;
  const { inner, router } = application;
  const [inApp, inPages] = [APP_FILE.exec(inner), PAGES_FILE.exec(inner)];
  if (inApp || inPages) declareApplication(file, application, 'basePath');
  if (inApp) readAppFile(file, application, inApp);
  else if (inPages) readPagesFile(file, application, inPages);
  else if (MIDDLEWARE_FILE.test(inner)) readMiddleware(file, router);
}

export const next: Framework = {
  name: 'Next.js',
  reads: 'Pages and route handlers of both routers, with `basePath`, layouts and middleware.',
  languages: ['TypeScript'],
  loads:
    /(^|\/)pages\/|(^|\/)app\/(.*\/)?(page|route|layout|template|loading|(global-)?(error|not-found)|default|forbidden|unauthorized|sitemap|robots|manifest|(apple-)?icon\d*|(opengraph|twitter)-image\d*)\.\w+$|(^|\/)(middleware|proxy|instrumentation(-client)?|mdx-components)\.\w+$/,
  dependencies: ['next'],
  read,
};
