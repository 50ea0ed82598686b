// What Maven and Gradle have in common as builds.

import { foldersFrom, joinPath, relativeOrDot } from '../../files/paths.js';
import type { TestProject } from '../../model/runner.js';

export const GRADLE_SETTINGS = ['settings.gradle', 'settings.gradle.kts'];
export const GRADLE_SCRIPTS = ['build.gradle', 'build.gradle.kts'];

/** Of a folder with both builds, Maven's is used, unless only Gradle has a wrapper. */
export function buildOf(project: TestProject, folder: string): 'maven' | 'gradle' {
  const has = (name: string): boolean => project.has(joinPath(folder, name));
  const hasGradle = [...GRADLE_SETTINGS, ...GRADLE_SCRIPTS].some(has);
  return !has('pom.xml') || (hasGradle && has('gradlew') && !has('mvnw')) ? 'gradle' : 'maven';
}

/** The nearest wrapper, as a command in `folder` names it. */
export function wrapperFor(project: TestProject, folder: string, unix: string, windows: string): string | undefined {
  const name = process.platform === 'win32' ? windows : unix;
  const path = foldersFrom(folder)
    .map((above) => joinPath(above, name))
    .find((one) => project.exists(one));
  return path && relativeOrDot(folder, path).replace(/^(?!\.\.\/)/, './');
}
