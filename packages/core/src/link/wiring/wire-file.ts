// Has the frameworks read one file, and brings its edges in line with what they say.

import { foldersAbove, joinPath } from '../../files/paths.js';
import { Edge, Flag, KIND_MASK, kindSet, NodeKind } from '../../model/edges.js';
import type { Expr } from '../../model/expr.js';
import type { FrameworkFile } from '../../model/framework-file.js';
import { symbolKey, type Traced } from '../../model/traced.js';
import type { Statement } from '../../model/wiring.js';
import { once } from '../../support/lazy.js';
import { linkHandovers } from '../edges/handovers.js';
import { resolveSpecifier } from '../evaluate/exports.js';
import { laneOf } from '../join/lanes.js';
import type { Body, Linking } from '../linking.js';
import { tracedExpr } from './bind.js';
import { FileCall } from './calls.js';
import type { Wrappers } from './drafts.js';
import type { Finishing } from './finish.js';
import { type Remarks, wiringFor } from './outputs.js';
import { startTracing } from './tracer.js';
import { findWrapperCalls, isGivenBack } from './wrapper-calls.js';

export interface FileWiring {
  statements: Statement[];
  wrappers: Wrappers;
}

function projectAround({
  world,
  module,
}: Linking): Pick<FrameworkFile, 'workspace' | 'packageFolder' | 'dependsOn' | 'resolve'> {
  const { manifests = [], dependencyLists = [] } = module.language;
  const folders = foldersAbove(module.path);
  const namesIn = (folder: string): Set<string> =>
    world.memo(`dependencies in ${folder} ${manifests}`, () => {
      const paths = [...manifests, ...dependencyLists].map((name) => joinPath(folder, name)).filter(world.has);
      return new Set(paths.flatMap((path) => (world.read(path) ?? '').toLowerCase().split(/[^\w@./-]+/)));
    });
  const listed = once(() => folders.map(namesIn).filter(({ size }) => size > 0));
  return {
    workspace: world,
    packageFolder: () => folders.find((folder) => manifests.some((name) => world.has(joinPath(folder, name)))) ?? '',
    dependsOn: (name) => listed().some((names) => names.has(name.toLowerCase())),
    resolve(specifier) {
      const found = resolveSpecifier(world, module, specifier);
      return found.kind === 'files' ? found.files[0] : undefined;
    },
  };
}

/** Naming a handler in order to set it up is no use of it. */
function markRegistrations({ edges }: Linking, registered: Finishing['registered']): void {
  if (registered.length === 0) return;
  const keys = new Set(
    // A decorator's registry, such as `app` in `@app.get`, names the function on the decorator's line.
    registered.flatMap(([{ from, line }, { path, symbol }]) => [
      `${from}\0${path}#${symbol}`,
      `${line}\0${path}#${symbol}`,
    ]),
  );
  for (const edge of edges) {
    const { from, line, to, bits } = edge;
    if ((bits & KIND_MASK) !== Edge.references || bits & (Flag.typeOnly | Flag.eager) || !('path' in to)) continue;
    const target = `${to.path}#${to.symbol}`;
    if (keys.has(`${from}\0${target}`) || keys.has(`${line}\0${target}`))
      edge.bits = (bits & ~KIND_MASK) | Edge.registers;
  }
}

const USES = kindSet('calls', 'references');

function applyRemarks(linking: Linking, { explained, explainedSymbols, runWithClass, onlyRegistered }: Remarks): void {
  const { edges } = linking;
  for (const edge of onlyRegistered.size > 0 ? edges : []) {
    const isUse = USES.has(edge.bits) && 'path' in edge.to && onlyRegistered.has(`${edge.line} ${symbolKey(edge.to)}`);
    if (isUse) edge.bits = (edge.bits & ~KIND_MASK) | Edge.registers;
  }
  for (const edge of explainedSymbols.size + runWithClass.size > 0 ? edges : []) {
    if ((edge.bits & KIND_MASK) !== Edge.contains || !('symbol' in edge.to)) continue;
    if (explainedSymbols.has(edge.to.symbol) || explainedSymbols.has(edge.from)) edge.bits |= Flag.explained;
    if (runWithClass.has(edge.to.symbol)) edge.bits |= Flag.implicit;
  }
  for (const line of new Set([...explained].map((place) => place.line)))
    edges.push({ from: '', to: { named: NodeKind.explained, name: '' }, bits: Edge.explains, line });
}

/** `statements` are those that the file's facts came to without any framework. */
export function wireFile(
  linking: Linking,
  { sites, symbols, imports, tables, notes, isTest: hasTests }: Body,
  statements: Statement[],
): FileWiring {
  const { module } = linking;
  const { language, path } = module;
  const tracing = startTracing(linking);
  const isTest = Boolean(hasTests || language.isTest?.(path));
  const finishing: Finishing = {
    tracing,
    isTest,
    statements,
    wrappers: new Map(),
    called: new Set(),
    isGivenBack: (id) => isGivenBack(tracing, calls, id),
    registered: [],
  };
  const remarks: Remarks = {
    explained: new Set(),
    explainedSymbols: new Set(),
    runWithClass: new Set(),
    onlyRegistered: new Set(),
  };
  const calls = sites.calls.map((fact) => new FileCall(tracing, fact));
  const decorators = sites.decorators.map((fact) => new FileCall(tracing, fact));

  const finishWrapperCalls = findWrapperCalls(finishing, [...calls, ...decorators]);
  const typed = (expr: Expr): Traced => tracedExpr(linking, module, expr);
  const facts = {
    path,
    language: language.embeds ?? language.name,
    isTest,
    symbols,
    imports,
    calls,
    decorators,
    notes,
    typed,
  };
  const wiring = wiringFor(finishing, remarks);
  for (const { from, line, table, access, structural, deletes, columns } of tables) {
    if (!('passed' in table)) continue;
    const on = { table: tracing.bind(module, table.passed) };
    wiring.query({ from, line }, { ...columns, on, access: structural ? 'alter' : deletes ? 'delete' : access });
  }
  language.frameworks?.read(Object.assign(facts, tracing.tracer, wiring, projectAround(linking)));
  for (const call of finishWrapperCalls()) remarks.explained.add(call);

  markRegistrations(linking, finishing.registered);
  applyRemarks(linking, remarks);
  // What a test gives to its runner is run by that test.
  const isLeft = (call: FileCall): boolean => !remarks.explained.has(call);
  if (!isTest) linkHandovers(linking, decorators.filter(isLeft), calls.filter(isLeft));
  // The same names are linked as references, which reports a chain of re-exports that is too long.
  linking.gaveUp = false;
  const distinct = new Map(finishing.statements.map((statement) => [JSON.stringify(statement), statement]));
  return {
    statements: [...distinct.values()].sort((a, b) => laneOf(a) - laneOf(b)),
    wrappers: [...finishing.wrappers].map(([id, drafts]) => [id, [...drafts.values()]]),
  };
}
