// Maven's artifacts, whether Maven or Gradle builds them. A class is found by its name, whichever artifact has it.

import { folderOf, foldersAbove, isInside, joinPath, nameOf } from '../../files/paths.js';
import { keyOf, TEST_SOURCES } from '../../languages/jvm/resolve.js';
import { semantics } from '../../languages/jvm/semantics.js';
import type { Workspace } from '../../model/language.js';
import { exactPin, type Import, type Package, type Packaging } from '../../model/packaging.js';
import { firstDefined } from '../../support/collections.js';
import { escapeRegExp } from '../../support/reg-exp.js';
import { interpolate, lineageOf } from './poms.js';
import { elementsAt, textAt } from './xml.js';

const SCRIPTS = ['build.gradle', 'build.gradle.kts'];
const SETTINGS = ['settings.gradle', 'settings.gradle.kts'];

const isKnown = (version: string | undefined): version is string => version !== undefined && !version.includes('$');

function ofPom(workspace: Workspace, path: string): Package[] {
  const line = lineageOf(workspace, { path });
  const xml = line[0]?.xml;
  const name = textAt(xml, 'artifactId');
  const version = interpolate(line, textAt(xml, 'version') ?? textAt(xml, 'parent', 'version') ?? '$');
  return name ? [{ name, folder: folderOf(path), version: isKnown(version) ? version : undefined }] : [];
}

const matchIn = (workspace: Workspace, paths: readonly string[], pattern: RegExp): string | undefined =>
  firstDefined(paths.filter(workspace.has), (path) => pattern.exec(workspace.read(path) ?? '')?.[1]);

const filesAbove = (path: string, names: readonly string[]): string[] =>
  foldersAbove(path).flatMap((folder) => names.map((name) => joinPath(folder, name)));

function ofScript(workspace: Workspace, path: string): Package {
  const folder = folderOf(path);
  const settings = SETTINGS.map((name) => joinPath(folder, name));
  return {
    name: matchIn(workspace, settings, /rootProject\.name\s*=\s*["']([^"']+)/) ?? nameOf(folder),
    folder,
    version: matchIn(
      workspace,
      filesAbove(path, [...SCRIPTS, 'gradle.properties']),
      /^\s*version\s*=?\s*["']?(\d[\w.-]*)/m,
    ),
  };
}

/** Where the importer's build asks for the artifact, with the version if that can be read. */
function dependencyOn({ workspace, from }: Import, { name }: Package): { path: string; version?: string } | undefined {
  const inPom = (path: string): { path: string; version?: string } | undefined => {
    const line = lineageOf(workspace, { path });
    const entries = line.flatMap((pom) =>
      [pom.xml, ...elementsAt(pom.xml, 'dependencyManagement')]
        .flatMap((part) => elementsAt(part, 'dependencies', 'dependency'))
        .filter((entry) => textAt(entry, 'artifactId') === name)
        .map((entry) => ({ path: pom.path, version: interpolate(line, textAt(entry, 'version') ?? '$') })),
    );
    return entries.find(({ version }) => isKnown(version)) ?? (entries[0] && { path: entries[0].path });
  };
  const inScript = (path: string): { path: string; version?: string } | undefined => {
    const found = new RegExp(`["'][\\w.-]+:${escapeRegExp(name)}(?::([^"':@]+))?["':@]`).exec(
      workspace.read(path) ?? '',
    );
    return found ? { path, version: isKnown(found[1]) ? found[1] : undefined } : undefined;
  };
  return workspace.memo(`artifact ${folderOf(from)} ${name}`, () =>
    firstDefined(
      filesAbove(from, ['pom.xml', ...SCRIPTS, 'gradle/libs.versions.toml']).filter(workspace.has),
      (path) => (path.endsWith('.xml') ? inPom(path) : inScript(path)),
    ),
  );
}

export const mavenArtifacts: Packaging = {
  family: semantics.family,
  splitsModules: true,
  published: (workspace) => [
    ...workspace.filesNamed('pom.xml').flatMap((path) => ofPom(workspace, path)),
    ...SCRIPTS.flatMap((name) => workspace.filesNamed(name)).map((path) => ofScript(workspace, path)),
  ],
  bind(imported, packages, publisher) {
    const { workspace, specifier } = imported;
    const nearestFirst = packages.toSorted((a, b) => b.folder.length - a.folder.length);
    const ownerOf = (path: string): Package | undefined => nearestFirst.find(({ folder }) => isInside(path, folder));
    // Two services that grew from one template share a package, and neither has the other's classes.
    const isShared = workspace.providers(keyOf(specifier.replace(/[^.]*$/, '*'))).length > 0;
    const files = publisher.providers(keyOf(specifier)).flatMap(({ path }) => {
      const owner = TEST_SOURCES.test(path) ? undefined : ownerOf(path);
      return owner && (!isShared || dependencyOn(imported, owner)) ? path : [];
    });
    const owner = files[0] === undefined ? undefined : ownerOf(files[0]);
    return owner && { package: owner, resolution: { kind: 'files', files, arePeers: true } };
  },
  pinOf(imported, wanted) {
    const { path, version } = dependencyOn(imported, wanted) ?? {};
    // A range, such as `[1.0,2.0)` or `1.+`, is rare, and pins nothing.
    return path && version && /^\d[\w.-]*$/.test(version) ? exactPin(path, version) : undefined;
  },
};
