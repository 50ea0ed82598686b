import { existsSync, realpathSync } from 'node:fs';
import { isAbsolute, relative, resolve, sep } from 'node:path';
import { json } from 'node:stream/consumers';
import { findRoot, openProject, type Project } from '@cograph/core';
import { checkpointContext, fileContext } from '../../hooks/context.js';
import { forgetSeen, isFirstSight } from '../../hooks/seen.js';
import { print, printError } from '../../terminal.js';

/** The agent waits for a hook. A project that needs longer is being indexed, and that is a server's job. */
const LIMIT_MS = 4000;

interface HookEvent {
  hook_event_name?: string;
  session_id?: string;
  tool_input?: { file_path?: string };
}

function pathInProject(root: string, file: string | undefined): string | undefined {
  if (!file || !existsSync(resolve(root, file))) return undefined;
  const path = relative(root, realpathSync.native(resolve(root, file)));
  return isAbsolute(path) || path.split(sep)[0] === '..' ? undefined : path.replaceAll(sep, '/');
}

function contextFor(event: HookEvent, project: Project): Promise<string[]> | string[] {
  const conversation = event.session_id ?? '';
  if (event.hook_event_name === 'SessionStart') {
    forgetSeen(conversation);
    return checkpointContext(project);
  }
  const path = pathInProject(project.root, event.tool_input?.file_path);
  return path && isFirstSight(conversation, resolve(project.root, path)) ? fileContext(project, path) : [];
}

/** Always exits 0: Claude Code shows any other status to the user, and 2 stops the tool. */
export async function hookCommand(flags: { root?: string }): Promise<void> {
  // Leaving in mid-update is safe, since an update is one transaction.
  setTimeout(() => process.exit(0), LIMIT_MS).unref();
  try {
    const event = (await json(process.stdin)) as HookEvent;
    const project = await openProject({ root: findRoot({ root: flags.root }) });
    try {
      const additionalContext = (await contextFor(event, project)).join('\n');
      const hookSpecificOutput = { hookEventName: event.hook_event_name, additionalContext };
      if (additionalContext) print(JSON.stringify({ hookSpecificOutput }));
    } finally {
      await project.close();
    }
  } catch (error) {
    printError(error);
  }
}
