import { existsSync, realpathSync } from 'node:fs';
import { isAbsolute, relative, resolve, sep } from 'node:path';
import { json } from 'node:stream/consumers';
import { findRoot, openProject, type Project } from '@cograph/core';
import { followWorktree } from '@cograph/core/internal';
import { breakageContext, brokenPlaces, forgetTold, noteBrokenAtStart } from '../../hooks/breakage.js';
import { checkpointContext, fileContext } from '../../hooks/context.js';
import { forgetSeen, forgetSight, isFirstSight } from '../../hooks/seen.js';
import { print, printError } from '../../terminal.js';

/** The agent waits for a hook. A project that needs longer is being indexed, and that is a server's job. */
const LIMIT_MS = 4000;
const EDITS = /^(Edit|MultiEdit|Write)$/;

interface HookEvent {
  hook_event_name?: string;
  session_id?: string;
  /** Set for a subagent, whose events carry its parent's `session_id`. */
  agent_id?: string;
  cwd?: string;
  /** Why a session starts. */
  source?: string;
  tool_name?: string;
  tool_input?: { file_path?: string };
}

function pathInProject(root: string, file: string | undefined): string | undefined {
  if (!file || !existsSync(resolve(root, file))) return undefined;
  const path = relative(root, realpathSync.native(resolve(root, file)));
  return isAbsolute(path) || path.split(sep)[0] === '..' ? undefined : path.replaceAll(sep, '/');
}

/** The file comes first, since a subagent may work in a worktree of its own. */
function rootFor({ tool_input, cwd }: HookEvent, named: string | undefined): string {
  const places = [tool_input?.file_path, cwd, process.env.CLAUDE_PROJECT_DIR, process.cwd()];
  return followWorktree(
    named ?? findRoot(),
    places.filter((place): place is string => typeof place === 'string' && isAbsolute(place)),
  );
}

/** What a subagent is told never reaches its parent, so each is a conversation of its own. */
const conversationOf = ({ session_id, agent_id }: HookEvent): string =>
  [session_id, agent_id].filter(Boolean).join('/');

function tell({ hook_event_name: hookEventName }: HookEvent, lines: readonly string[]): void {
  if (lines.length > 0)
    print(JSON.stringify({ hookSpecificOutput: { hookEventName, additionalContext: lines.join('\n') } }));
}

async function onStart(event: HookEvent, project: Project): Promise<void> {
  forgetSeen(conversationOf(event));
  forgetTold(conversationOf(event), project.root);
  tell(event, await checkpointContext(project));
  // What is broken at a compaction is the conversation's own doing, and its next edit is told of that again.
  if (event.source !== 'compact') noteBrokenAtStart(event.session_id ?? '', project.root, await brokenPlaces(project));
}

async function noticeOf(conversation: string, project: Project, path: string): Promise<string[]> {
  const file = resolve(project.root, path);
  if (!isFirstSight(conversation, file)) return [];
  // If this fails or runs out of time, as it may in a new worktree with no index, the notice is still due.
  const keepDue = (): void => forgetSight(conversation, file);
  process.once('exit', keepDue);
  const lines = await fileContext(project, path);
  process.off('exit', keepDue);
  return lines;
}

async function onTool(event: HookEvent, project: Project): Promise<void> {
  const path = pathInProject(project.root, event.tool_input?.file_path);
  if (!path) return;
  const conversation = conversationOf(event);
  const places = EDITS.test(event.tool_name ?? '') ? await brokenPlaces(project) : undefined;
  const notice = await noticeOf(conversation, project, path);
  // Nothing is waited for from here on, so what is marked as told is also printed.
  const news = places ? breakageContext(event.session_id ?? '', conversation, project.root, places) : [];
  tell(event, [...news, ...notice]);
}

/** Always exits 0: Claude Code shows any other status to the user, and 2 stops the tool. */
export async function hookCommand(flags: { root?: string }): Promise<void> {
  // Leaving in mid-update is safe, since an update is one transaction.
  setTimeout(() => process.exit(0), LIMIT_MS).unref();
  try {
    const event = (await json(process.stdin)) as HookEvent;
    const project = await openProject({ root: rootFor(event, flags.root) });
    try {
      await (event.hook_event_name === 'SessionStart' ? onStart : onTool)(event, project);
    } finally {
      await project.close();
    }
  } catch (error) {
    printError(error);
  }
}
