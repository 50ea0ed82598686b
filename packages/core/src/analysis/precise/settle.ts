// Which sites to ask about, and what the verdicts do to an answer.

import type { Caller, GraphCall, GraphExport } from '../../api/types/impact.js';
import type { Snapshot } from '../../index/snapshot.js';
import type { Target } from '../../index/targets.js';
import type { Question, Site, SymbolName, Verdict } from '../../languages/typescript/checker/protocol.js';
import { Edge } from '../../model/edges.js';
import { compareText, pushTo } from '../../support/collections.js';
import { lastWord } from '../../support/names.js';
import { exportGraph, sortCalls } from '../graph-export.js';
import { findCallers } from '../impact/callers.js';
import { alternatives, isScript, labelOf, methodsByName, siteKey, symbolNameOf, unboundCalls } from './questions.js';

/** Questions for the type checker, made from one snapshot, and the way to turn its verdicts into an answer. */
export interface Inquiry<Answer> {
  question: Question;
  settle(verdictOn: (site: Site) => Verdict | undefined): Answer;
}

const distinct = (sites: readonly Site[]): Site[] => [
  ...new Map(sites.map(({ path, line, name }) => [siteKey({ path, line, name }), { path, line, name }])).values(),
];

const isBoundTo = (verdict: Verdict | undefined, label: string): boolean =>
  verdict?.bound.some((to) => labelOf(to) === label) ?? false;

function mayStillBe(verdict: Verdict, label: string, candidates: readonly SymbolName[] = []): boolean {
  return verdict.fitting.some((position) => candidates[position] && labelOf(candidates[position]) === label);
}

export function graphInquiry(snapshot: Snapshot): Inquiry<GraphExport> {
  const graph = exportGraph(snapshot);
  const unbound = unboundCalls(snapshot);
  const candidates = methodsByName(snapshot);
  const siteOf = ({ from, line, symbol }: GraphCall): Site => ({ path: from, line, name: lastWord(symbol) });
  const possible = graph.calls.filter(({ from, confidence }) => confidence === 'possible' && isScript(from));
  const either = alternatives(
    snapshot,
    possible.map(({ from }) => from),
  );
  return {
    question: { sites: distinct([...unbound, ...possible.map(siteOf)]), candidates, onlyDeclaredNames: true },
    settle(verdictOn) {
      const kept = graph.calls.flatMap((call): GraphCall[] => {
        const site = siteOf(call);
        const verdict = call.confidence === 'possible' ? verdictOn(site) : undefined;
        const label = `${call.to}#${call.symbol}`;
        if (isBoundTo(verdict, label)) return [{ ...call, confidence: 'exact' }];
        const stays = !verdict || verdict.open || either.has(`${call.from}:${call.line} ${label}`);
        return stays || mayStillBe(verdict, label, candidates.get(site.name)) ? [call] : [];
      });
      const found = unbound.flatMap((site) =>
        (verdictOn(site)?.bound ?? []).map(
          ({ path, symbol }): GraphCall => ({
            from: site.path,
            line: site.line,
            to: path,
            symbol,
            confidence: 'exact',
            caller: site.caller,
          }),
        ),
      );
      return { ...graph, calls: sortCalls([...kept, ...found]) };
    },
  };
}

/** The base members that each of these symbols overrides, by label. */
function basesOf(snapshot: Snapshot, nodes: readonly number[]): Map<string, SymbolName[]> {
  const graph = snapshot.graph();
  const bases = new Map<string, SymbolName[]>();
  for (const node of nodes) {
    for (const edge of graph.outgoing.of(node)) {
      const isBase = graph.kind(edge) === Edge.overrides && graph.fileOf(graph.to(edge));
      if (isBase) pushTo(bases, labelOf(symbolNameOf(snapshot, node)), symbolNameOf(snapshot, graph.to(edge)));
    }
  }
  return bases;
}

function calleesOf(snapshot: Snapshot, target: Target): number[] {
  if (target.kind === 'symbol') return [target.symbol.id];
  const files = target.kind === 'file' ? [target.file] : target.kind === 'folder' ? target.files : [];
  return files.flatMap(({ id }) => snapshot.symbols.inFile(id).map((symbol) => symbol.id));
}

export function callersInquiry(snapshot: Snapshot, target: Target): Inquiry<Caller[]> {
  const callers = findCallers(snapshot, target);
  const nodes = calleesOf(snapshot, target);
  const bases = basesOf(snapshot, nodes);
  const candidates = new Map<string, SymbolName[]>();
  for (const callee of nodes.map((node) => symbolNameOf(snapshot, node)))
    if (isScript(callee.path)) pushTo(candidates, lastWord(callee.symbol), callee);
  const ownFiles = new Set(target.kind === 'symbol' ? [] : [...candidates.values()].flat().map(({ path }) => path));
  // A function or a field is no candidate by its name alone, yet such a call may turn out to be to it.
  const unbound = unboundCalls(snapshot, candidates.keys()).filter(({ path }) => !ownFiles.has(path));
  const siteOf = ({ path, line, callee }: Caller): Site => ({
    path,
    line,
    name: callee.split(/(?<!\.)#|\./).at(-1) ?? '',
  });
  const possible = callers.filter(({ path, confidence }) => confidence === 'possible' && isScript(path));
  const either = alternatives(
    snapshot,
    possible.map(({ path }) => path),
  );

  const settleOne = (caller: Caller, verdict: Verdict | undefined): Caller[] => {
    const { path, line, callee } = caller;
    const base = bases.get(callee)?.find((other) => isBoundTo(verdict, labelOf(other)));
    if (isBoundTo(verdict, callee)) return [{ ...caller, confidence: 'exact', through: undefined, reason: undefined }];
    if (base) return [{ ...caller, confidence: 'exact', through: base.symbol, reason: undefined }];
    const named = [callee, ...(bases.get(callee) ?? []).map(labelOf)];
    if (!verdict || verdict.open || named.some((label) => either.has(`${path}:${line} ${label}`))) return [caller];
    const reason = 'called through an interface that this may satisfy without saying so';
    return mayStillBe(verdict, callee, candidates.get(siteOf(caller).name)) ? [{ ...caller, reason }] : [];
  };

  return {
    question: { sites: distinct([...possible.map(siteOf), ...unbound]), candidates, onlyDeclaredNames: false },
    settle(verdictOn) {
      const settled = callers.flatMap((caller) =>
        caller.confidence === 'exact' || caller.kind === 'overrides'
          ? [caller]
          : settleOne(caller, verdictOn(siteOf(caller))),
      );
      const known = new Set(settled.map(({ path, line, callee }) => `${path}:${line} ${callee}`));
      for (const site of unbound) {
        const { path, line, name, caller: symbol } = site;
        for (const callee of (candidates.get(name) ?? []).map(labelOf)) {
          const isNew = isBoundTo(verdictOn(site), callee) && known.size < known.add(`${path}:${line} ${callee}`).size;
          if (isNew) settled.push({ path, line, symbol, confidence: 'exact', kind: 'calls', callee });
        }
      }
      const exact = settled.filter(({ confidence }) => confidence === 'exact');
      exact.sort(
        (a, b) =>
          Number(a.kind !== 'calls') - Number(b.kind !== 'calls') || compareText(a.path, b.path) || a.line - b.line,
      );
      return [...exact, ...settled.filter(({ confidence }) => confidence !== 'exact')];
    },
  };
}
