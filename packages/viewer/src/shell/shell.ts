// Holds each tab's state, and draws the page again whenever that changes.
import type { PageData } from '../data.js';
import { button, type Child, el, icon, present, withAttributes } from '../dom.js';
import { cardToward, createCanvas } from '../graph/canvas.js';
import { figure } from '../support.js';
import type { Actions, Filter, Frame, Tab, TabState } from '../tab.js';
import { recall, remember } from './address.js';
import { buildFrame } from './frame.js';
import { type Commands, listenToKeys } from './keys.js';
import { sidePanel } from './side-panel.js';
import { followTheme } from './theme.js';

const UNSELECTED = { selected: undefined, pinned: undefined, pickedIn: undefined };

function firstState({ filters }: Tab): TabState {
  return { query: '', scopes: [], filters: new Set(filters.flatMap(({ name, startsOn }) => (startsOn ? name : []))) };
}

/** Keeps the keyboard's place, though the buttons are new. */
function refill(parent: HTMLElement, children: Child[]): void {
  const focused = [...parent.children].indexOf(document.activeElement as Element);
  parent.replaceChildren(...present(children));
  (parent.children[focused] as HTMLElement | undefined)?.focus();
}

export function startShell(data: PageData, tabsOf: (actions: Actions) => Tab[]): void {
  const actions: Actions = {
    select: (id) => select(id, state()),
    open(id) {
      const scope = frame.opens.get(id);
      const isOutside = frame.scene.cards.some((card) => card.id === id && card.muted);
      if (scope) update({ ...UNSELECTED, scopes: [...(isOutside ? [] : state().scopes), scope] });
    },
    show(name, id) {
      switchTo(tabs.find((other) => other.name === name));
      actions.select(id);
    },
  };
  const commands: Commands = {
    search: () => parts.search.select(),
    back() {
      const { selected, pinned, pickedIn, query, scopes } = state();
      if (selected || pinned) update({ ...UNSELECTED, ...pickedIn });
      else if (query) search('');
      else if (document.activeElement === parts.search) parts.graph.focus();
      else update({ scopes: scopes.slice(0, -1) });
    },
    move(direction) {
      parts.graph.focus();
      select(cardToward(frame.scene, state().selected, direction) ?? state().selected);
    },
    open: () => actions.open(state().selected ?? ''),
    tab: (position) => switchTo(tabs[position]),
    zoom: (factor) => canvas.zoom(factor),
    fit: () => canvas.fit(),
    theme: followTheme(() => canvas.show(frame.scene, state().selected)),
  };

  const tabs = tabsOf(actions);
  const states = new Map(tabs.map((other) => [other, firstState(other)]));
  const parts = buildFrame(data, commands);
  const canvas = createCanvas(parts.graph, { select, open: actions.open });
  const showPanel = sidePanel(parts.panel);
  const state = (): TabState => states.get(tab) as TabState;
  let tab = tabs.find(({ name }) => name === recall('tab')) ?? (tabs[0] as Tab);
  let frame: Frame;

  function select(id: string | undefined, pickedIn?: TabState): void {
    const isDrawn = id === undefined || frame.scene.cards.some((card) => card.id === id);
    update({ selected: id, pickedIn, ...(!isDrawn && { pinned: id, ...tab.reveal?.(id) }) });
  }

  function search(query: string): void {
    const { query: earlier, scopes, scopesBeforeSearch = [] } = state();
    const opened = earlier ? scopesBeforeSearch : scopes;
    update({ ...UNSELECTED, query, scopes: query ? [] : opened, scopesBeforeSearch: opened });
  }

  function switchTo(next: Tab | undefined): void {
    tab = next ?? tab;
    remember('tab', tab.name);
    update({});
  }

  function tabButton(other: Tab): HTMLElement {
    return withAttributes(
      button('tab', () => switchTo(other), other.title),
      { 'aria-current': other === tab },
    );
  }

  function filterChip({ name, icon: look, tone, amount }: Filter): Child {
    const filters = new Set(state().filters);
    const isOn = filters.delete(name);
    if (!isOn) filters.add(name);
    const children = [
      el('span', `tone-${tone}`, icon(look)),
      el('span', 'name', name),
      el('span', 'amount', figure(amount)),
    ];
    const chip = button('chip', () => update({ ...UNSELECTED, filters }), ...children);
    return amount > 0 && withAttributes(chip, { 'aria-pressed': isOn });
  }

  function scopeButtons({ scopes }: TabState): Child[] {
    const labels = scopes.length > 0 ? ['All', ...scopes.map(({ label }) => label)] : [];
    return labels.map((label, at) =>
      button('scope', () => update({ ...UNSELECTED, scopes: scopes.slice(0, at) }), label),
    );
  }

  function update(change: Partial<TabState>): void {
    const next = { ...state(), ...change };
    states.set(tab, next);
    frame = tab.draw(next);
    const { scene, note, panel } = frame;
    refill(parts.tabs, tabs.map(tabButton));
    refill(parts.filters, tab.filters.map(filterChip));
    refill(parts.scopes, scopeButtons(next));
    refill(parts.banner, [tab.banner]);
    const backTo = next.pickedIn?.selected ? 'Back' : 'Summary';
    showPanel(next, [next.selected && button('link back', commands.back, icon('back'), backTo), ...panel]);
    parts.search.placeholder = tab.searchHint;
    if (parts.search.value !== next.query) parts.search.value = next.query;
    parts.note.textContent = scene.cards.length > 0 ? note : '';
    parts.empty.textContent = scene.cards.length > 0 ? '' : scene.empty;
    parts.status.textContent = scene.cards.find(({ id }) => id === next.selected)?.hint ?? '';
    canvas.show(scene, next.selected);
  }

  parts.search.addEventListener('input', () => search(parts.search.value));
  listenToKeys(commands, parts.panel);
  update({});
}
