import { embeddingSettings, findRoot } from '@cograph/core';
import { editorsNamed } from '../../editors/choose.js';
import type { FileChange } from '../../editors/config-file.js';
import { EDITORS, type Editor } from '../../editors/editors.js';
import { addHooks, removeHooks, strayHookSections } from '../../editors/hook-settings.js';
import { register, speaksHttp, unregister } from '../../editors/registration.js';
import { type ProjectFlags, printAnswer } from '../../project-command.js';
import { rememberProject } from '../../servers/records.js';
import { printWarning } from '../../terminal.js';
import { describeChanges, type LabelledChange, reportFailures } from './changes.js';

interface RegisterFlags extends ProjectFlags {
  client?: string[];
  http?: boolean;
  hooks?: boolean;
  dryRun?: boolean;
}

export const asHookChange = (change: FileChange): LabelledChange => ({ label: 'Claude Code hooks', ...change });

/** Hooks that the user already has, in the wrong place, move when Claude Code is registered. */
export function hasHooksToMove(editors: Editor[], root: string): boolean {
  return editors.some(({ id }) => id === 'claude-code') && strayHookSections(root).length > 0;
}

function chosenEditors({ client, http }: RegisterFlags, root: string): Editor[] {
  if (client)
    return editorsNamed(client).filter((editor) => !(http && client.includes('all')) || speaksHttp(editor, root));
  if (!http) return editorsNamed(['claude-code']);
  return [...editorsNamed(['cursor']), ...editorsNamed(['windsurf']).filter((editor) => editor.isInstalled())];
}

/** What is left for the user to do in each editor that was registered. */
export function nextSteps(editors: Editor[], changes: LabelledChange[]): string[] {
  return editors
    .filter(({ name }) => changes.some(({ label, outcome }) => label === name && outcome === 'written'))
    .map(({ name, nextStep }) => `Next, for ${name}: ${nextStep}.`);
}

export function registerCommand(flags: RegisterFlags): void {
  const root = findRoot({ root: flags.root });
  const dryRun = flags.dryRun ?? false;
  const editors = chosenEditors(flags, root);
  const { remote, summary } = embeddingSettings();
  if (remote && !flags.http) printWarning(`The entries name the backend ${summary}`);
  const registered = register(editors, root, flags.http ? 'http' : 'stdio', dryRun);
  const hooks = flags.hooks || hasHooksToMove(editors, root) ? addHooks(root, dryRun).map(asHookChange) : [];
  const changes = [...registered, ...hooks];
  if (!dryRun) rememberProject(root);

  const asText = (): string[] => {
    if (!dryRun) {
      const start = flags.http ? ['Run `cograph start` to serve these addresses.'] : [];
      return [...describeChanges(changes), ...start, ...nextSteps(editors, changes)];
    }
    const shown = registered.flatMap((change) => [
      ...describeChanges([change], true),
      ...(change.outcome === 'written' ? [JSON.stringify(change.entries, null, 2)] : []),
    ]);
    return [...shown, ...describeChanges(hooks, true)];
  };
  printAnswer(flags, { root, dryRun, changes }, () => asText().join('\n'));
  reportFailures(changes);
}

export function unregisterCommand(flags: RegisterFlags): void {
  const root = findRoot({ root: flags.root });
  const dryRun = flags.dryRun ?? false;
  const editors = flags.client ? editorsNamed(flags.client) : EDITORS;
  const hasHooks = flags.hooks || editors.some(({ id }) => id === 'claude-code');
  const hooks = hasHooks ? removeHooks(root, dryRun).map(asHookChange) : [];
  const changes = [
    ...(flags.hooks ? [] : unregister(editors, root, dryRun)),
    ...hooks.filter(({ outcome }) => outcome !== 'unchanged'),
  ];
  const nothing = changes.length === 0 ? `Nothing is registered for ${root}.` : '';
  printAnswer(flags, { root, dryRun, changes }, () => describeChanges(changes, dryRun).join('\n') || nothing);
  reportFailures(changes);
}
