// What a hook tells the model. These are facts, not orders.
import { CographError, type Project } from '@cograph/core';
import { checkpointText, memoryLine } from '@cograph/tools/text';

const MEMORIES_SHOWN = 3;
const CHECKPOINT_LENGTH = 2000;

export async function checkpointContext({ memory }: Project): Promise<string[]> {
  const checkpoint = await memory.checkpoints.latest();
  if (!checkpoint) return [];
  const text = checkpointText(checkpoint);
  const shown =
    text.length > CHECKPOINT_LENGTH
      ? `${text.slice(0, CHECKPOINT_LENGTH)}… (\`cograph checkpoint get\` has the rest)`
      : text;
  return ['cograph has this from earlier work on the project.', shown];
}

async function riskContext(project: Project, path: string): Promise<string[]> {
  try {
    const { level, score, reasons } = (await project.blast(path)).risk;
    return level === 'high' || level === 'critical'
      ? [`- ${level} risk (${score}/100): ${reasons.slice(0, 2).join('; ')}`]
      : [];
  } catch (error) {
    // A file without a graph, such as a document or an ignored one, has no risk to report.
    if (error instanceof CographError && ['NOT_FOUND', 'NO_SOURCE'].includes(error.code)) return [];
    throw error;
  }
}

export async function fileContext(project: Project, path: string): Promise<string[]> {
  const memories = await project.memory.anchoredAt([{ path }]);
  const unshown = memories.length - MEMORIES_SHOWN;
  const lines = [
    ...(await riskContext(project, path)),
    ...memories.slice(0, MEMORIES_SHOWN).map((memory) => `- ${memoryLine(memory)}`),
    ...(unshown > 0 ? [`- and ${unshown} more, which the file's impact lists`] : []),
  ];
  return lines.length > 0 ? [`cograph on ${path}:`, ...lines] : [];
}
