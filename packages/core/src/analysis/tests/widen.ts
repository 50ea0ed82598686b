// The tests that may come to an opening, though the graph has no way from them to it.

import { isCode, languageOf } from '../../frameworks/registry.js';
import { DRIVES_PROGRAM, MAKES_REQUEST, STARTS_APPLICATION, vendorOf } from '../../frameworks/roles.js';
import { altersFileList, altersGraph } from '../../index/delta.js';
import { keptUnless } from '../../index/derived.js';
import { keptWithTies, RUNTIME_TIES, Tie } from '../../index/graph/file-graph.js';
import { fromNames } from '../../index/named-nodes.js';
import type { Snapshot } from '../../index/snapshot.js';
import { FileFlag } from '../../index/store/schema.js';
import { Edge, NodeKind } from '../../model/edges.js';
import { receiverNamed } from '../../model/handovers.js';
import { getOrCreate } from '../../support/collections.js';
import { coreRoles } from '../impact/core-files.js';
import type { Opening } from '../openings/opening.js';
import { isAside } from '../openings/usage.js';
import { isTemplate } from '../reach/files.js';
import { type Package, packagesOf } from '../reach/packages.js';
import { computedImporters } from '../unknowns/gaps.js';
import { aroundTestsAmong, governedTests, testsOfPackage } from './governed.js';
import { holdsTests, testCandidates } from './suites.js';

const familyOf = (path: string): string => languageOf(path)?.semantics.family ?? '';

/** The vendors of all the frameworks that the project gives code to. */
const vendorsIn = fromNames(
  NodeKind.receiver,
  (receivers) => new Set([...receivers.keys()].map((name) => vendorOf(receiverNamed(name).module))),
);

const foreignModules = fromNames(NodeKind.package, (modules) =>
  [...modules].map(([module, node]) => ({
    module,
    node,
    vendor: vendorOf(module),
    drives: DRIVES_PROGRAM.test(module),
    starts: STARTS_APPLICATION.test(module),
  })),
);

const IS_ASIDE = keptUnless(altersFileList, () => new Map<number, boolean>());

const isSource = (snapshot: Snapshot, file: number): boolean =>
  !getOrCreate(snapshot.get(IS_ASIDE), file, () => isAside(snapshot, snapshot.file(file).path));

/** A file with all that it loads by these ties, unless some of that is source. */
function loadedBesideSource(snapshot: Snapshot, start: number, ties: number): Set<number> | undefined {
  const links = snapshot.fileGraph();
  const { outgoing } = links;
  const loaded = new Set([start]);
  for (const file of loaded) {
    for (let at = outgoing.first(file), end = outgoing.end(file); at < end; at++) {
      const link = outgoing.edge(at);
      if (!(links.bits(link) & ties)) continue;
      if (isSource(snapshot, links.to(link))) return undefined;
      loaded.add(links.to(link));
    }
  }
  return isSource(snapshot, start) ? undefined : loaded;
}

const WITHOUT_SOURCE = keptWithTies(() => new WeakMap<object, number[]>());

function testsWithoutSource(snapshot: Snapshot): number[] {
  const [known, tests] = [WITHOUT_SOURCE(snapshot), testCandidates(snapshot)];
  const isApart = (id: number): boolean => loadedBesideSource(snapshot, id, RUNTIME_TIES | Tie.imports) !== undefined;
  if (!known.has(tests)) known.set(tests, tests.map(({ id }) => id).filter(isApart));
  return known.get(tests) ?? [];
}

/** Tests that load none of the source, yet make requests: they can only be reaching it from outside. */
export const OUTSIDE_TESTS = keptUnless(altersGraph, (snapshot) => {
  const graph = snapshot.graph();
  const isRequest = (edge: number): boolean =>
    !graph.fileOf(graph.to(edge)) && MAKES_REQUEST.test(snapshot.nameOf(graph.to(edge)));
  const verdicts = new Map<number, boolean>();
  const isRequester = (file: number): boolean =>
    getOrCreate(verdicts, file, () =>
      graph.withMembers(file).some((node) => graph.outgoingOfKind(node, Edge.calls).some(isRequest)),
    );
  return testsWithoutSource(snapshot).filter((id) =>
    [...(loadedBesideSource(snapshot, id, RUNTIME_TIES) ?? [])].some(isRequester),
  );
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
    for (const vendor of module ? [vendorOf(module)] : withFramework.has(path) ? [] : vendorsIn(snapshot)) {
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

const HAS_SOURCE = keptUnless(altersGraph, () => new Map<Package, boolean>());

/** Whether a file's package has code of its own for a framework to run, which one of tests alone has not. */
function hasSource(snapshot: Snapshot, file: number): boolean {
  const graph = snapshot.graph();
  const packages = packagesOf(snapshot);
  const own = packages.of(file);
  const givesCode = (id: number): boolean =>
    graph.withMembers(id).some((node) => graph.outgoingOfKind(node, Edge.hands_to).length > 0);
  return getOrCreate(snapshot.get(HAS_SOURCE), own, () =>
    snapshot.paths.under(own.folder).some((path) => {
      const { id = 0, flags = 0 } = snapshot.byPath.get(path) ?? {};
      return (
        (flags & (FileFlag.hasFacts | FileFlag.governs)) === FileFlag.hasFacts &&
        isSource(snapshot, id) &&
        givesCode(id)
      );
    }),
  );
}

/** The files that could start a framework which has one of the openings. */
function starters(snapshot: Snapshot, openings: readonly Opening[]): number[] {
  const graph = snapshot.graph();
  const frameworks = frameworksOf(snapshot, openings);
  const packages = packagesOf(snapshot);
  const ids = openings.flatMap(({ paths: [path = ''] }) => snapshot.byPath.get(path)?.id ?? 0);
  const homes = [...new Map(ids.map((id) => [id && packages.of(id), id])).values()];
  const verdicts = new Map<unknown, boolean>();
  /** Another application starts the framework for its own code. */
  const isElsewhere = (file: number): boolean =>
    getOrCreate(
      verdicts,
      packages.of(file),
      () => homes.every((home) => home !== 0 && packages.areStrangers(file, home)) && hasSource(snapshot, file),
    );
  return foreignModules(snapshot).flatMap(({ module, node, vendor, drives, starts }) => {
    if (!drives && !starts && ![...frameworks.values()].some(({ holding }) => holding.has(vendor))) return [];
    return [...graph.incoming.of(node)]
      .map((edge) => graph.from(edge))
      .filter((file) => {
        if (!drives && isElsewhere(file)) return false;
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
  const starting = foreignModules(snapshot).flatMap(({ node, drives, starts }) => {
    if (!drives && !starts) return [];
    const importers = [...graph.incoming.of(node)].map((edge) => graph.from(edge));
    return importers.filter(
      (id) => !isSource(snapshot, id) && (drives || families.has(familyOf(snapshot.file(id).path))),
    );
  });
  // Calling a method on an object loads nothing, except in a language that needs no imports.
  const ties = paths.some((path) => languageOf(path)?.semantics.modules.usesLoad) ? RUNTIME_TIES : Tie.loads;
  return [...testsLoading(snapshot, files, ties), ...testsLoading(snapshot, starting), ...snapshot.get(OUTSIDE_TESTS)];
}
