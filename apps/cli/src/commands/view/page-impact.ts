// An answer in the form that the page holds. Thousands of chains share their last steps.
import type { Blast, ChainStep, Diff } from '@cograph/core';
import { labelOf, stepPhrase } from '@cograph/tools/text';
import type { PageImpact, PageStep } from '@cograph/viewer';

export function pageImpact(answer: Blast | Diff): PageImpact {
  const { dependents, chains = [], commands: _commands, record: _record, ...rest } = answer;
  const steps: PageStep[] = [];
  const positions = new Map<string, number>();
  const positionOf = (step: ChainStep): number => {
    const packed: PageStep = [step.path, step.line, stepPhrase(step), step.toPath, step.toSymbol];
    const key = packed.join('\0');
    const position = positions.get(key) ?? steps.push(packed) - 1;
    positions.set(key, position);
    return position;
  };
  // A page is passed around, so a linked repository goes by its name, and keeps its notes to itself.
  const named = <Place extends { repository: string }>(place: Place): Place => ({
    ...place,
    repository: labelOf(place.repository, answer.linked),
  });
  return {
    ...rest,
    elsewhere: rest.elsewhere.map(named),
    linked: rest.linked.map((one) => ({ ...named(one), memories: [] })),
    routes: rest.routes.map((route) => (route.elsewhere ? { ...route, elsewhere: route.elsewhere.map(named) } : route)),
    dependents: dependents.map(({ via: _, step: { symbol, toPath }, ...own }) => ({ ...own, symbol, toPath })),
    chains: chains.map((chain) => chain.map(positionOf)),
    steps,
  };
}
