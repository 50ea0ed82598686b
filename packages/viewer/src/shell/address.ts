// What outlives a reload is kept after the `#`, since a page opened from a file may have no storage.
type Setting = 'tab' | 'theme';

const settings = (): URLSearchParams => new URLSearchParams(location.hash.slice(1));

export const recall = (name: Setting): string | null => settings().get(name);

export function remember(name: Setting, value: string): void {
  const next = settings();
  next.set(name, value);
  history.replaceState(null, '', `#${next}`);
}
