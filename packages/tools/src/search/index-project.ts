import { existsSync, realpathSync } from 'node:fs';
import { isAbsolute, relative, resolve, sep } from 'node:path';
import { type CallOptions, CographError, type EmbeddingStatus, type Project } from '@cograph/core';
import { z } from 'zod';
import { indexedText } from '../text/search.js';
import { defineTool } from '../tool.js';

function checkInside(root: string, written: string): void {
  const absolute = resolve(root, written.replaceAll('\\', '/'));
  const exists = existsSync(absolute);
  const path = relative(root, exists ? realpathSync.native(absolute) : absolute);
  if (path.split(sep)[0] === '..' || isAbsolute(path)) {
    throw new CographError(
      'OUTSIDE_ROOT',
      `${written} is outside the project at ${root}. For another project, start a server with its --root.`,
    );
  }
  if (!exists)
    throw new CographError('NOT_FOUND', `There is no ${written} in ${root}. Leave root out to index the project.`);
}

/** The index is whole without a model's vectors, so a backend that is down is only reported. */
async function embedIfPossible(project: Project, call: CallOptions): Promise<EmbeddingStatus> {
  try {
    return await project.embed(call);
  } catch (error) {
    if (!(error instanceof CographError) || error.code !== 'BACKEND_UNAVAILABLE') throw error;
    return { ...(await project.searchStatus(call)).embedding, problem: error.message };
  }
}

export const indexProject = defineTool({
  name: 'index_project',
  title: 'Index the project',
  description:
    'Scan the project and finish any embedding. Rarely needed: every search first brings the index up to date.',
  toolset: 'context',
  access: 'read',
  input: z.object({ root: z.string().optional().describe('Must be in this project') }),
  async run({ root }, context) {
    const project = await context.project();
    if (root) checkInside(project.root, root);
    const summary = await project.index(context.call);
    return { text: indexedText(summary, await embedIfPossible(project, context.call)) };
  },
});
