import { CographError } from '@cograph/core';
import { EDITORS, type Editor } from './editors.js';

const OTHER_NAMES = new Map([
  ['claude', 'claude-code'],
  ['devin', 'windsurf'],
  ['codexcli', 'codex'],
]);

const fold = (name: string): string => name.toLowerCase().replace(/[^a-z]/g, '');

export const installedEditors = (): Editor[] => EDITORS.filter((editor) => editor.isInstalled());

/** The editors that `--client` names, by id or by name. */
export function editorsNamed(names: string[]): Editor[] {
  const named = names.flatMap((given) => {
    if (given === 'all') return EDITORS;
    const wanted = fold(OTHER_NAMES.get(fold(given)) ?? given);
    const editor = EDITORS.find(({ id, name }) => fold(id) === wanted || fold(name) === wanted);
    if (editor) return [editor];
    const ids = EDITORS.map(({ id }) => id).join(', ');
    throw new CographError('INVALID_INPUT', `There is no client "${given}". Choose from: ${ids}, all.`);
  });
  return [...new Set(named)];
}
