// Follows a change from repository to repository. In each, the walk is the one that its own answers take.

import type { Elsewhere } from '../../api/types/links.js';
import { Edge, Flag, KIND_MASK, kindSet } from '../../model/edges.js';
import { getOrCreate } from '../../support/collections.js';
import type { Change } from '../impact/change.js';
import { containerOf } from '../openings/usage.js';
import { describeArrival } from '../reach/dependents.js';
import { nodesOfFiles } from '../reach/files.js';
import type { KnownDependent, Reach, Seeds } from '../reach/reach.js';
import { NO_SIGHT, sightFrom } from '../reach/sight.js';
import { type Start, startsFor } from '../reach/starts.js';
import { walkSymbols } from '../reach/symbols.js';
import { kindOf, placeOfDependent, placeOfTie, type Standing } from './places.js';
import { pathFromRoot, type Repository, repositoryAt } from './system.js';
import type { Tie } from './tie.js';
import { nodeFinder, type Users, usersIn } from './users.js';
import type { View } from './view.js';

/** Nodes of one repository that are walked together. */
interface Wave extends Start, Standing {
  repository: Repository;
}

export interface Walked {
  /** The lines at which the change enters another repository. */
  entries: Elsewhere[];
  /** The files that it reaches from there. */
  further: Elsewhere[];
  /** The root's own code that it comes back to. */
  returns: KnownDependent[];
  crossed: Tie[];
  /** The nodes that were reached in each repository, each with a bit for every `rankOf` that it was reached by. */
  reached: Map<Repository, Map<number, number>>;
  usersOf(repository: Repository): Users;
}

const PASSES_ON = kindSet('calls', 'references', 'extends', 'implements', 'imports', 'requests', 'registers');

const rankOf = ({ isPossible, isTypeOnly }: Standing): number => (isPossible ? 2 : 0) + Number(isTypeOnly);
/** By rank, the bits of the ranks that say at least as much. */
const AS_STRONG = [0b0001, 0b0011, 0b0101, 0b1111];

const isCovered = (reached: ReadonlyMap<number, number>, node: number, standing: Standing): boolean =>
  ((reached.get(node) ?? 0) & (AS_STRONG[rankOf(standing)] as number)) !== 0;

/** `lost` are the ties that the change has cut, and `shared` the users of its tables in other repositories. */
export function walkAcross(
  view: View,
  change: Change,
  lost: readonly Tie[],
  shared: ReadonlyMap<Repository, Seeds>,
): Walked {
  const { system } = view;
  const { root } = system;
  const [users, finders] = [new Map<Repository, Users>(), new Map<Repository, ReturnType<typeof nodeFinder>>()];
  const usersOf = (one: Repository): Users => getOrCreate(users, one, () => usersIn(view, one));
  const walked: Walked = { entries: [], further: [], returns: [], crossed: [], reached: new Map(), usersOf };
  const reachedIn = (one: Repository): Map<number, number> => getOrCreate(walked.reached, one, () => new Map());
  const named = new Set(change.nodes);
  const whole = nodesOfFiles(root.snapshot, change.files);
  const changed = new Set([...named, ...whole]);
  const waves: Wave[] = [];

  function cross(tie: Tie, from: Standing, passesOn: boolean, isLost = false): void {
    const repository = repositoryAt(system, tie.user);
    const node = getOrCreate(finders, repository, () => nodeFinder(repository))(tie);
    if (node === undefined) return;
    const standing: Standing = {
      depth: from.depth + 1,
      isPossible: from.isPossible || (tie.bits & Flag.possible) !== 0,
      isTypeOnly: from.isTypeOnly || (tie.bits & Flag.typeOnly) !== 0,
    };
    const isNew = !isCovered(reachedIn(repository), node, standing);
    walked.crossed.push(tie);
    if (repository !== root) walked.entries.push(placeOfTie(system, tie, standing, isLost));
    else if (isNew) {
      const toPath = pathFromRoot(system, repositoryAt(system, tie.owner), tie.to.path);
      walked.returns.push({
        file: root.snapshot.graph().fileOf(node),
        node: passesOn ? node : undefined,
        depth: standing.depth,
        typeOnly: standing.isTypeOnly,
        possible: standing.isPossible,
        step: { kind: kindOf(tie), line: tie.line, symbol: tie.symbol, toPath, toSymbol: tie.to.symbol },
      });
    }
    if (!passesOn || !isNew) return;
    const isAlike = (wave: Wave): boolean =>
      wave.repository === repository &&
      !wave.skips &&
      wave.depth === standing.depth &&
      rankOf(wave) === rankOf(standing);
    const wave = waves.find(isAlike);
    if (wave) wave.nodes.push(node);
    else waves.push({ repository, nodes: [node], isCautious: false, ...standing });
  }

  /** As within one repository, a mere import counts only for what is changed itself, and a type only for what is one. */
  function leave(repository: Repository, node: number, standing: Standing): void {
    const { snapshot } = repository;
    const isChanged = repository === root && changed.has(node);
    const typesMatter = standing.isTypeOnly || (repository === root && standing.depth === 0);
    for (const tie of usersOf(repository).of(node)) {
      const passesOn = PASSES_ON.has(tie.bits);
      const isTyped = (tie.bits & Flag.typeOnly) !== 0;
      if (isTyped && (!typesMatter || (tie.bits & KIND_MASK) === Edge.imports)) continue;
      if (isChanged || (passesOn && !(tie.bits & Flag.eager))) cross(tie, standing, passesOn);
    }
    const isAsked = repository === root && named.has(node) && !named.has(containerOf(snapshot, node));
    for (const tie of usersOf(repository).byName(node, isAsked))
      cross(tie, standing, (tie.bits & KIND_MASK) === Edge.calls);
  }

  function walk(wave: Wave): void {
    const { repository, depth, isPossible, isTypeOnly, isCautious } = wave;
    const { snapshot } = repository;
    const graph = snapshot.graph();
    const reached = reachedIn(repository);
    const seeds = wave.nodes.filter((node) => !isCovered(reached, node, wave));
    const { byNode, isCalledByName } = usersOf(repository);
    if (seeds.length === 0) return;
    const skips = (edge: number): boolean =>
      (graph.kind(edge) === Edge.contains && isCalledByName(edge)) || (wave.skips?.(edge) ?? false);
    const exact = walkSymbols(snapshot, seeds, { types: true, eager: true, skips });
    const plausible = isCautious ? NO_SIGHT : sightFrom(snapshot, seeds);
    const running = isTypeOnly
      ? undefined
      : walkSymbols(snapshot, seeds, { types: false, eager: true, skips, plausible });
    const runs = new Set(running?.nodes);
    const homes = new Set(seeds.map((node) => graph.fileOf(node)));
    const note = ({ nodes, reach }: { nodes: number[]; reach: Reach }, isCertain: boolean): void => {
      for (const [file, arrival] of repository === root ? [] : reach) {
        const here = { ...arrival, depth: depth + arrival.depth, possible: isPossible || arrival.possible };
        const dependent = describeArrival(snapshot, file, here, !running?.reach.has(file));
        walked.further.push(placeOfDependent(repository, dependent));
      }
      for (const node of nodes) {
        const file = graph.fileOf(node);
        const standing: Standing = {
          depth: depth + (homes.has(file) ? 0 : (reach.get(file)?.depth ?? 0)),
          isPossible: isPossible || !isCertain,
          isTypeOnly: !runs.has(node),
        };
        if (isCovered(reached, node, standing)) continue;
        reached.set(node, (reached.get(node) ?? 0) | (1 << rankOf(standing)));
        if (byNode.size > 0 || named.has(node)) leave(repository, node, standing);
      }
    };
    note(exact, true);
    if (running) note(running, false);
  }

  const here: Standing = { depth: 0, isPossible: false, isTypeOnly: false };
  const begin = (repository: Repository, starts: readonly Start[]): void => {
    for (const start of starts) waves.push({ ...start, nodes: [...start.nodes], repository, isTypeOnly: false });
  };
  begin(root, [{ nodes: whole, ...here, isCautious: false }, ...startsFor(root.snapshot, change)]);
  for (const [repository, seeds] of shared) {
    for (const { file, step, possible = false, typeOnly } of seeds.known) {
      const arrival = { depth: 1, edge: -1, cause: -1, possible, step };
      walked.entries.push(placeOfDependent(repository, describeArrival(repository.snapshot, file, arrival, typeOnly)));
    }
    begin(
      repository,
      startsFor(repository.snapshot, seeds).map((start) => ({ ...start, depth: 1 })),
    );
  }
  for (const tie of lost) cross(tie, here, PASSES_ON.has(tie.bits), true);
  // A file that changes as a whole also reaches those who take names through it, or import its data.
  for (const tie of change.files.flatMap((file) => usersOf(root).byNode.get(file) ?? []))
    if ((tie.bits & KIND_MASK) !== Edge.imports) cross(tie, here, PASSES_ON.has(tie.bits));

  // The surest and nearest go first, so each node is walked at most once for each rank, whatever cycles the links have.
  while (waves.length > 0) {
    waves.sort((a, b) => rankOf(a) - rankOf(b) || a.depth - b.depth);
    walk(waves.shift() as Wave);
  }
  return walked;
}
