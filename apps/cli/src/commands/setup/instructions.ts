import { CographError, findRoot } from '@cograph/core';
import { AGENT_INSTRUCTIONS } from '@cograph/tools/text';
import { editorsNamed, installedEditors } from '../../editors/choose.js';
import { addInstructions } from '../../editors/instruction-files.js';
import { type ProjectFlags, printAnswer } from '../../project-command.js';
import { describeChanges, reportFailures } from './changes.js';

export function instructionsCommand(flags: ProjectFlags & { write?: boolean; client?: string[] }): void {
  if (!flags.write) {
    printAnswer(flags, { instructions: AGENT_INSTRUCTIONS }, () => AGENT_INSTRUCTIONS);
    return;
  }
  const root = findRoot({ root: flags.root });
  const editors = flags.client ? editorsNamed(flags.client) : installedEditors();
  const changes = addInstructions(editors, root).map((change) => ({ label: 'Instructions', ...change }));
  if (changes.length === 0) {
    throw new CographError('NOT_FOUND', 'No editor here reads an instruction file. Name one with --client.');
  }
  printAnswer(flags, { root, changes }, () => describeChanges(changes).join('\n'));
  reportFailures(changes);
}
