import { CographError, findRoot } from '@cograph/core';
import { AGENT_INSTRUCTIONS } from '@cograph/tools/text';
import { editorsNamed, installedEditors } from '../../editors/choose.js';
import type { Editor } from '../../editors/editors.js';
import { addInstructions, instructionsFor } from '../../editors/instruction-files.js';
import { type ProjectFlags, printAnswer } from '../../project-command.js';
import { describeChanges, reportFailures } from './changes.js';

/** Outside a project no entry says which tools are served. */
function snippetAt(root: string | undefined, editors: Editor[]): string {
  try {
    return instructionsFor(editors, findRoot({ root }));
  } catch (error) {
    if (error instanceof CographError && error.code === 'INVALID_ROOT') return AGENT_INSTRUCTIONS;
    throw error;
  }
}

export function instructionsCommand(flags: ProjectFlags & { write?: boolean; client?: string[] }): void {
  const editors = flags.client ? editorsNamed(flags.client) : installedEditors();
  if (!flags.write) {
    const instructions = snippetAt(flags.root, editors);
    printAnswer(flags, { instructions }, () => instructions);
    return;
  }
  const root = findRoot({ root: flags.root });
  const changes = addInstructions(editors, root).map((change) => ({ label: 'Instructions', ...change }));
  if (changes.length === 0) {
    throw new CographError('NOT_FOUND', 'No editor here reads an instruction file. Name one with --client.');
  }
  printAnswer(flags, { root, changes }, () => describeChanges(changes).join('\n'));
  reportFailures(changes);
}
