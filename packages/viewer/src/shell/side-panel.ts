// Fills the side panel. One that was shown before comes back as it was left: its lists, its scroll and its focus.
import { type Child, present } from '../dom.js';
import type { TabState } from '../tab.js';

const MAX_KEPT = 50;

interface Visit {
  state: TabState;
  nodes: (Node | string)[];
  scrollTop: number;
  focused?: HTMLElement;
}

/** No two tabs share their `filters`. */
function haveOnePanel(a: TabState, b: TabState): boolean {
  return (
    a.filters === b.filters &&
    a.query === b.query &&
    a.selected === b.selected &&
    a.pinned === b.pinned &&
    a.pickedIn === b.pickedIn &&
    a.scopes.length === b.scopes.length &&
    a.scopes.every((scope, at) => scope === b.scopes[at])
  );
}

export function sidePanel(panel: HTMLElement): (state: TabState, children: Child[]) => void {
  let visits: Visit[] = [];
  return (state, children) => {
    const { activeElement } = document;
    const focused = activeElement instanceof HTMLElement && panel.contains(activeElement) ? activeElement : undefined;
    const [left] = visits;
    if (left) Object.assign(left, { scrollTop: panel.scrollTop, focused });
    const visit = visits.find((other) => haveOnePanel(other.state, state)) ?? {
      state,
      nodes: present(children),
      scrollTop: 0,
    };
    visits = [visit, ...visits.filter((other) => other !== visit)].slice(0, MAX_KEPT);
    panel.replaceChildren(...visit.nodes);
    panel.scrollTop = visit.scrollTop;
    if (focused) (visit.focused ?? panel).focus({ preventScroll: true });
  };
}
