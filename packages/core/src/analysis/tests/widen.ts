// The tests that may come to an opening, though the graph has no way from them to it.

import { isCode, languageOf } from '../../frameworks/registry.js';
import { DRIVES_PROGRAM, MAKES_REQUEST, STARTS_APPLICATION, vendorOf } from '../../frameworks/roles.js';
import { altersGraph } from '../../index/delta.js';
import { keptUnless } from '../../index/derived.js';
import { RUNTIME_TIES, Tie } from '../../index/graph/file-graph.js';
import type { Snapshot } from '../../index/snapshot.js';
import { Edge, NodeKind } from '../../model/edges.js';
import { receiverNamed } from '../../model/handovers.js';
import { getOrCreate } from '../../support/collections.js';
import { coreRoles } from '../impact/core-files.js';
import type { Opening } from '../openings/opening.js';
import { isAside } from '../openings/usage.js';
import { isTemplate } from '../reach/files.js';
import { computedImporters } from '../unknowns/gaps.js';
import { aroundTestsAmong, governedTests, testsOfPackage } from './governed.js';
import { allTests, holdsTests } from './suites.js';

const familyOf = (path: string): string => languageOf(path)?.semantics.family ?? '';

const isSource = (snapshot: Snapshot, file: number): boolean => !isAside(snapshot, snapshot.file(file).path);

/** The vendors of all the frameworks that the project gives code to. */
const VENDORS = keptUnless(altersGraph, (snapshot) => {
  const modules = [...snapshot.namedNodes(NodeKind.receiver).keys()].map((name) => receiverNamed(name).module);
  return new Set(modules.map(vendorOf));
});

/** Tests that load none of the source, yet make requests: they can only be reaching it from outside. */
export const OUTSIDE_TESTS = keptUnless(altersGraph, (snapshot) => {
  const graph = snapshot.graph();
  const links = snapshot.fileGraph();
  const source = [...snapshot.byId.keys()].filter((id) => isSource(snapshot, id));
  const loaders = links.closure(source, RUNTIME_TIES | Tie.imports);
  const isRequest = (edge: number): boolean =>
    graph.kind(edge) === Edge.calls &&
    !graph.fileOf(graph.to(edge)) &&
    MAKES_REQUEST.test(snapshot.nameOf(graph.to(edge)));
  const requesters = [...snapshot.byId.keys()].filter(
    (id) => !loaders.has(id) && graph.withMembers(id).some((node) => graph.outgoing.of(node).some(isRequest)),
  );
  const users = links.closure(requesters, RUNTIME_TIES);
  return allTests(snapshot).flatMap(({ id }) => (users.has(id) && !loaders.has(id) ? [id] : []));
});

/** For one family of languages: the frameworks that have the openings, and those that find the code by themselves. */
interface Frameworks {
  holding: Set<string>;
  scanning: Set<string>;
  /** Starting the application may set one of the openings going. */
  startsWithApplication: boolean;
}

function frameworksOf(snapshot: Snapshot, openings: readonly Opening[]): Map<string, Frameworks> {
  const links = snapshot.fileGraph();
  const byFamily = new Map<string, Frameworks>();
  const mustBeFound = (path: string): boolean => {
    const file = snapshot.byPath.get(path);
    if (!file) return true;
    const isLoaded = links.incoming.of(file.id).some((link) => isSource(snapshot, links.from(link)));
    return isCode(path) && !isLoaded && !coreRoles(snapshot, file).includes('entry');
  };
  const withFramework = new Set(openings.flatMap(({ paths: [path], module }) => (module ? [path] : [])));
  for (const { paths, module, isDormant } of openings) {
    const [path = ''] = paths;
    // Where code must be linked in to run, a test that starts the framework with it also loads it.
    if (!languageOf(path)?.semantics.modules.loadsByName) continue;
    const frameworks = getOrCreate(byFamily, familyOf(path), () => ({
      holding: new Set<string>(),
      scanning: new Set<string>(),
      startsWithApplication: false,
    }));
    const { holding, scanning } = frameworks;
    frameworks.startsWithApplication ||= !isDormant;
    // An opening that names no framework may belong to any, unless another one in its file tells which.
    for (const vendor of module ? [vendorOf(module)] : withFramework.has(path) ? [] : snapshot.get(VENDORS)) {
      holding.add(vendor);
      if (!isDormant && !scanning.has(vendor) && paths.some(mustBeFound)) scanning.add(vendor);
    }
  }
  return byFamily;
}

/** A test that mocks a process imports the package for the errors and results that it pretends to get. */
function takesOnlyErrors(snapshot: Snapshot, file: number, module: string): boolean {
  const graph = snapshot.graph();
  if (module !== 'subprocess') return false;
  const taken = graph
    .withMembers(file)
    .flatMap((node) => [...graph.outgoing.of(node)].map((edge) => graph.to(edge)))
    .flatMap((node) => (graph.fileOf(node) ? [] : (/^subprocess#(\w+)/.exec(snapshot.nameOf(node))?.[1] ?? [])));
  return taken.length > 0 && taken.every((name) => /(Error|Expired|CompletedProcess)$/.test(name));
}

/** The files that could start a framework which has one of the openings. */
function starters(snapshot: Snapshot, openings: readonly Opening[]): number[] {
  const graph = snapshot.graph();
  const frameworks = frameworksOf(snapshot, openings);
  return [...snapshot.namedNodes(NodeKind.package)].flatMap(([module, node]) => {
    const [vendor, drives, starts] = [vendorOf(module), DRIVES_PROGRAM.test(module), STARTS_APPLICATION.test(module)];
    if (!drives && !starts && ![...frameworks.values()].some(({ holding }) => holding.has(vendor))) return [];
    return [...graph.incoming.of(node)]
      .map((edge) => graph.from(edge))
      .filter((file) => {
        const own = frameworks.get(familyOf(snapshot.file(file).path));
        if (isSource(snapshot, file)) return own?.scanning.has(vendor);
        if (drives) return !takesOnlyErrors(snapshot, file, module);
        return (starts && own?.startsWithApplication) || own?.holding.has(vendor);
      });
  });
}

function testsLoading(snapshot: Snapshot, files: readonly number[], ties = RUNTIME_TIES): number[] {
  const loaders = snapshot.fileGraph().closure(files, ties);
  const governed = aroundTestsAmong(snapshot, loaders, files).flatMap(({ path }) => governedTests(snapshot, path));
  return [...[...loaders].filter((id) => holdsTests(snapshot, snapshot.file(id))), ...governed.map(({ id }) => id)];
}

export function testsOfOpenings(snapshot: Snapshot, all: readonly Opening[]): number[] {
  const openings = all.filter(({ paths }) => paths.length > 0);
  // A test that drives a browser may come to a route by a click, with no request in its own code.
  if (openings.length === 0 && !all.some(({ code }) => code === 'route_without_client')) return [];
  const holders = openings
    .flatMap(({ paths, isDormant }) => (isDormant ? [] : paths))
    .flatMap((path) => snapshot.byPath.get(path)?.id ?? []);
  const importers = openings.some(({ code }) => code === 'unimported_export') ? computedImporters(snapshot) : [];
  const starts = [...holders, ...importers, ...starters(snapshot, openings)];
  // Nothing loads a template, so any test may come to one that is open.
  const templates = holders.filter((id) => isTemplate(snapshot, id)).map((id) => snapshot.file(id).path);
  return [
    ...testsLoading(snapshot, starts),
    ...templates.flatMap((path) => testsOfPackage(snapshot, path).map(({ id }) => id)),
    ...(openings.length > 0 ? snapshot.get(OUTSIDE_TESTS) : []),
  ];
}

/** The tests that load one of these files, and those that start a program or an application, which may. */
export function testsThatMayLoad(snapshot: Snapshot, files: readonly number[]): number[] {
  const graph = snapshot.graph();
  const paths = files.map((id) => snapshot.file(id).path);
  const families = new Set(paths.map(familyOf));
  const starting = [...snapshot.namedNodes(NodeKind.package)].flatMap(([module, node]) => {
    const drives = DRIVES_PROGRAM.test(module);
    if (!drives && !STARTS_APPLICATION.test(module)) return [];
    const importers = [...graph.incoming.of(node)].map((edge) => graph.from(edge));
    return importers.filter(
      (id) => !isSource(snapshot, id) && (drives || families.has(familyOf(snapshot.file(id).path))),
    );
  });
  // Calling a method on an object loads nothing, except in a language that needs no imports.
  const ties = paths.some((path) => languageOf(path)?.semantics.modules.usesLoad) ? RUNTIME_TIES : Tie.loads;
  return [...testsLoading(snapshot, files, ties), ...testsLoading(snapshot, starting), ...snapshot.get(OUTSIDE_TESTS)];
}
