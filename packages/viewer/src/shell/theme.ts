import { recall, remember } from './address.js';

const systemIsDark = matchMedia('(prefers-color-scheme: dark)');

/** Follows the system until the returned function is called, which switches to the other theme. */
export function followTheme(onChange: () => void): () => void {
  const { dataset } = document.documentElement;
  const apply = (isDark: boolean): void => {
    dataset.theme = isDark ? 'dark' : 'light';
  };
  const change = (isDark: boolean): void => {
    apply(isDark);
    onChange();
  };
  const chosen = recall('theme');
  apply(chosen ? chosen === 'dark' : systemIsDark.matches);
  systemIsDark.addEventListener('change', ({ matches }) => change(matches));
  return () => {
    const next = dataset.theme === 'dark' ? 'light' : 'dark';
    remember('theme', next);
    change(next === 'dark');
  };
}
