// From a name in the code to the name in the database.

import type { Workspace } from '../../model/language.js';

const BUILD_FILES = ['pom.xml', 'build.gradle', 'build.gradle.kts', 'libs.versions.toml'];
const SETTINGS = ['application.properties', 'application.yml', 'application.yaml'];

export const anyFileSays = (workspace: Workspace, pattern: RegExp, names = BUILD_FILES): boolean =>
  workspace.memo(`${names} say ${pattern}`, () =>
    names.flatMap((name) => workspace.filesNamed(name)).some((path) => pattern.test(workspace.read(path) ?? '')),
  );

/** Spring Boot turns camel case into snake case, in the names that annotations give too. Hibernate alone does not. */
export function physicalName(workspace: Workspace, logical: string): string {
  const name = logical.replace(/["`[\]]/g, '');
  const isSnake =
    anyFileSays(workspace, /spring-boot|springframework\.boot/) &&
    !anyFileSays(workspace, /^[^#\n]*PhysicalNamingStrategyStandardImpl/m, SETTINGS);
  if (isSnake) return name.replace(/(?<=[a-z\d])(?=[A-Z][a-z\d])/g, '_').toLowerCase();
  return name === name.toUpperCase() ? name.toLowerCase() : name;
}
