// The application that a file belongs to, for frameworks that find routes by where their files lie.

import { foldersAbove, joinPath } from '../../files/paths.js';
import type { FrameworkFile } from '../../model/framework-file.js';

export interface Application {
  folder: string;
  /** The file's path below that folder. */
  inner: string;
  router: string;
  config: string | undefined;
}

const MODULE_EXTENSION = /^\.([cm]?[jt]sx?|vue|svelte|astro)$/;

/** The modules that have this path and one extension, which leaves out `page.test.ts` and `page.css`. */
export const modulesAt = (file: FrameworkFile, stem: string): string[] =>
  file.workspace
    .variants(stem)
    .filter((path) => path.startsWith(stem) && MODULE_EXTENSION.test(path.slice(stem.length)));

/** A workspace's root may list a framework that only one of its packages uses, so that alone makes no application. */
export function applicationOf(file: FrameworkFile, configName: string, packages: RegExp): Application | undefined {
  if (file.isTest) return undefined;
  const top = file.packageFolder();
  const at = (folder: string, config: string | undefined): Application => ({
    folder,
    inner: folder ? file.path.slice(folder.length + 1) : file.path,
    router: `${configName} in ${folder}`,
    config,
  });
  for (const folder of foldersAbove(file.path)) {
    const [config] = modulesAt(file, joinPath(folder, configName));
    if (config) return at(folder, config);
    if (folder === top) break;
  }
  return packages.test(file.workspace.read(joinPath(top, 'package.json')) ?? '') ? at(top, undefined) : undefined;
}

/** Says where the application is served. With a base that cannot be read, its paths are only the ends of the real ones. */
export function declareApplication(file: FrameworkFile, { router, config }: Application, baseKey: string): void {
  const text = config ? (file.workspace.read(config) ?? '').replace(/\/\*\s[\s\S]*?\*\/|(?<!\S)\/\/.*/g, '') : '';
  const setting = new RegExp(`[{,]\\s*${baseKey}\\s*(?::\\s*(?:['"\`]([^'"\`$]*)['"\`]|(\\w+)\\s*[,}])?|[,}])`).exec(
    text,
  );
  if (!config || !setting) {
    file.router(router, { isApp: true });
    return;
  }
  const prefix = setting[1] ?? file.text(file.exported(config, setting[2] ?? baseKey));
  file.router(router, { prefix, isApp: prefix !== undefined });
}
