import type { Point } from '../graph/scene.js';

export interface Commands {
  search(): void;
  /** Undoes the latest narrowing: a selection, then the search, then an opened folder. */
  back(): void;
  move(direction: Point): void;
  open(): void;
  tab(position: number): void;
  zoom(factor: number): void;
  fit(): void;
  theme(): void;
}

export const ZOOM_STEP = 1.25;

export const KEY_HELP: [keys: string, meaning: string][] = [
  ['/', 'search'],
  ['←↑↓→', 'move'],
  ['Enter', 'open'],
  ['Esc', 'back'],
];

const DIRECTIONS: Record<string, Point> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** Up and down go through all of the panel's rows and buttons. From the search box, down goes to the first result. */
function stepThroughRows(panel: HTMLElement, step: number): void {
  const stops = [...panel.querySelectorAll<HTMLElement>('.row, button:not([hidden])')];
  if (panel.contains(document.activeElement))
    stops[stops.indexOf(document.activeElement as HTMLElement) + step]?.focus();
  else if (step > 0) panel.querySelector<HTMLElement>('.row')?.focus();
}

export function listenToKeys(commands: Commands, panel: HTMLElement): void {
  const anywhere: Record<string, () => void> = {
    '/': commands.search,
    '+': () => commands.zoom(ZOOM_STEP),
    '=': () => commands.zoom(ZOOM_STEP),
    '-': () => commands.zoom(1 / ZOOM_STEP),
    0: commands.fit,
    t: commands.theme,
  };
  const commandFor = ({ key, target }: KeyboardEvent): (() => void) | undefined => {
    const isTyping = target instanceof HTMLInputElement;
    const direction = DIRECTIONS[key];
    if (key === 'Escape') return commands.back;
    if (direction?.y && (isTyping || panel.contains(target as Node))) return () => stepThroughRows(panel, direction.y);
    if (isTyping) return key === 'Enter' ? () => panel.querySelector<HTMLElement>('button.row')?.click() : undefined;
    if (direction) return () => commands.move(direction);
    if (key === 'Enter') return target instanceof HTMLButtonElement ? undefined : commands.open;
    return /^[1-9]$/.test(key) ? () => commands.tab(Number(key) - 1) : anywhere[key];
  };
  document.addEventListener('keydown', (event) => {
    const command = event.ctrlKey || event.metaKey || event.altKey || event.isComposing ? undefined : commandFor(event);
    if (!command) return;
    event.preventDefault();
    command();
  });
}
