// A web framework fills and serialises objects through their accessors, which no call shows.

import type { FrameworkFile } from '../../model/framework-file.js';
import type { Workspace } from '../../model/language.js';

const WEB_FRAMEWORK =
  /spring-boot-starter-(web|jersey|data-rest)|spring-web|ws\.rs|jersey|resteasy|quarkus-rest|dropwizard/;
const ACCESSOR = /\.(get|is|set)\p{Lu}[^.]*$/u;

/** Any module counts, since the classes that are sent often have one of their own. */
const servesObjects = (workspace: Workspace): boolean =>
  workspace.memo('jvm web framework', () =>
    ['pom.xml', 'build.gradle', 'build.gradle.kts', 'libs.versions.toml']
      .flatMap((name) => workspace.filesNamed(name))
      .some((path) => WEB_FRAMEWORK.test(workspace.read(path) ?? '')),
  );

/** `beans` are the file's classes that the container makes, which are not sent anywhere. */
export function readAccessors(file: FrameworkFile, beans: ReadonlySet<string>): void {
  const accessors = file.symbols.filter(
    ({ name, kind, parent = '' }) => kind === 'method' && ACCESSOR.test(name) && !beans.has(parent),
  );
  if (accessors.length === 0 || file.isTest || !servesObjects(file.workspace)) return;
  const classes = new Set(file.symbols.filter(({ kind }) => kind !== 'interface').map(({ name }) => name));
  for (const { name, parent = '' } of accessors) if (classes.has(parent)) file.runsWithClass(name);
}
