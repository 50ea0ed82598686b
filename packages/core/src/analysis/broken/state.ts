// The project on one side of a diff.

import { readProjectText } from '../../files/read.js';
import { languageOf } from '../../frameworks/registry.js';
import type { Snapshot } from '../../index/snapshot.js';
import { evaluate } from '../../link/evaluate/evaluate.js';
import type { Evaluation, Value } from '../../link/evaluate/values.js';
import type { Placed } from '../../link/join/placed.js';
import { type Body, refuel } from '../../link/linking.js';
import { createWorld, type Module, type World, type WorldSource } from '../../link/world.js';
import type { ContractReader, Contracts } from '../../model/contracts.js';
import type { Expr } from '../../model/expr.js';
import type { Language } from '../../model/language.js';
import { getOrCreate } from '../../support/collections.js';
import { type Overlay, overlaidSource } from '../diff/overlay.js';

export type Readers = ReadonlyMap<Language | undefined, ContractReader>;

/** Code in linked repositories, under paths that the project does not have. */
export interface Outside {
  /** The files that may use the project's packages. */
  users: string[];
  /** The requests, models and queries that may rely on it. */
  statements: Placed[];
  has(path: string): boolean;
  /** One that has them beside the project. */
  world(source: WorldSource): World;
  text(path: string): string | undefined;
  body(path: string): Body | undefined;
}

/** What the two sides share, since most files are the same on both. */
export interface Shared {
  snapshot: Snapshot;
  outside?: Outside;
  readers: Readers;
  bodies: Map<string, Body | undefined>;
  contracts: Map<string, Contracts | undefined>;
}

export interface State {
  world: World;
  /** The files that are not as the index has them, or that the diff changes. */
  overlay: Overlay;
  text(path: string): string | undefined;
  body(path: string): Body | undefined;
  /** Undefined for a file with a syntax error, of which nothing is certain. */
  contracts(path: string): Contracts | undefined;
  /** Each call gives a fresh allowance of steps. */
  evaluation(module: Module): Evaluation;
  value(module: Module, expr: Expr): Value;
}

export const hasSyntaxError = ({ unknowns }: Pick<Body, 'unknowns'>): boolean =>
  unknowns.some(({ code }) => code === 'syntax_error');

export function stateOf({ snapshot, outside, readers, bodies, contracts }: Shared, overlay: Overlay): State {
  const world = (outside?.world ?? createWorld)(overlaidSource(snapshot, overlay));
  const storedText = (path: string): string | undefined =>
    outside?.has(path) ? outside.text(path) : readProjectText(snapshot.root, path);
  const storedBody = (path: string): Body | undefined =>
    outside?.has(path) ? outside.body(path) : snapshot.facts.body(snapshot.byPath.get(path)?.id);
  const own = new Map<string, Contracts | undefined>();
  const evaluations = new Map<Module, Evaluation>();
  const state: State = {
    world,
    overlay,
    text: (path) => (overlay.has(path) ? overlay.get(path)?.text : storedText(path)),
    body: (path) => (overlay.has(path) ? overlay.get(path)?.facts : getOrCreate(bodies, path, () => storedBody(path))),
    contracts: (path) =>
      getOrCreate(overlay.has(path) ? own : contracts, path, () => {
        const [reader, body] = [readers.get(languageOf(path)), state.body(path)];
        const text = reader && body && !hasSyntaxError(body) ? state.text(path) : undefined;
        return text === undefined ? undefined : reader?.read(path, text);
      }),
    evaluation(module) {
      const { semantics } = module.language;
      const start = (): Evaluation => ({ world, semantics, values: new Map(), depth: 0, fuel: 0, gaveUp: false });
      const evaluation = getOrCreate(evaluations, module, start);
      refuel(evaluation);
      return evaluation;
    },
    value: (module, expr) => evaluate(state.evaluation(module), module, expr),
  };
  return state;
}
