import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { argumentsToRun, cliScript, runtimePath } from '../servers/installation.js';
import { inMainCheckout, settingsFolder } from './claude-code.js';
import { changeSection, type FileChange, readSection, type Section } from './config-file.js';
import { type Document, isDocument, isSame } from './document.js';

const TIMEOUT_SECONDS = 10;
const MATCHERS: Record<string, Document> = {
  SessionStart: {},
  // Context from PreToolUse arrives no sooner, and would hold the tool up.
  PostToolUse: { matcher: 'Read|Edit|MultiEdit|Write' },
};

/** The settings that Claude Code keeps out of git, since the hooks name this machine's paths. */
const sectionIn = (folder: string): Section => ({
  path: join(folder, '.claude', 'settings.local.json'),
  keys: ['hooks'],
});

export const hookSection = (root: string): Section => sectionIn(settingsFolder(root));

/** Judged by the text, so that a settings file that is broken but none of our business is not reported. */
export function mentionsHooks({ path }: Section): boolean {
  return existsSync(path) && readFileSync(path, 'utf8').includes('"hook"');
}

/** The settings of a worktree or subfolder that hold our hooks. They apply only to a conversation started just there. */
export function strayHookSections(root: string): Section[] {
  return [...new Set([root, inMainCheckout(root)])]
    .filter((folder) => folder !== settingsFolder(root) && settingsFolder(root) !== root)
    .map(sectionIn)
    .filter((section) => mentionsHooks(section) && holdsOurs(section));
}

/** A dry run of the removal, which also counts a file that cannot be read. */
const holdsOurs = (section: Section): boolean => removeFrom(section, true).outcome !== 'unchanged';

interface Handler {
  command: string;
  args: string[];
}

function isOurs(handler: unknown): handler is Handler {
  const args = isDocument(handler) && Array.isArray(handler.args) ? handler.args : [];
  return /(cograph|cli[\\/]dist[\\/]main)\.js$/.test(String(args[args.indexOf('hook') - 1]));
}

const handlersOf = (group: unknown): unknown[] => (isDocument(group) && Array.isArray(group.hooks) ? group.hooks : []);

function groupsOf(hooks: Document, event: string): unknown[] {
  const groups = hooks[event] ?? [];
  if (!Array.isArray(groups)) throw new Error(`"hooks.${event}" is not a list`);
  return groups;
}

function withoutOurs(groups: unknown[]): unknown[] {
  return groups.flatMap((group) => {
    if (!isDocument(group) || !handlersOf(group).some(isOurs)) return [group];
    const others = handlersOf(group).filter((handler) => !isOurs(handler));
    return others.length > 0 ? [{ ...group, hooks: others }] : [];
  });
}

export function addHooks(root: string, dryRun = false): FileChange[] {
  const named = settingsFolder(root) === root ? root : inMainCheckout(root);
  const args = [...argumentsToRun(cliScript()), 'hook', '--root', named];
  const handler = { type: 'command', command: runtimePath(), args, timeout: TIMEOUT_SECONDS };
  const add = (hooks: Document): Document => {
    const events = Object.entries(MATCHERS).map(([event, matcher]) => {
      const groups = groupsOf(hooks, event);
      const ours = { ...matcher, hooks: [handler] };
      return [event, groups.some((group) => isSame(group, ours)) ? groups : [ours, ...withoutOurs(groups)]];
    });
    return { ...hooks, ...Object.fromEntries(events) };
  };
  const added = changeSection(hookSection(root), add, { dryRun });
  if (added.outcome === 'failed') return [added];
  return [added, ...strayHookSections(root).map((section) => removeFrom(section, dryRun))];
}

function removeFrom(section: Section, dryRun: boolean): FileChange {
  const remove = (hooks: Document): Document => {
    const events = Object.keys(MATCHERS).map((event) => {
      const groups = groupsOf(hooks, event);
      const others = withoutOurs(groups);
      return [event, groups.length === 0 ? hooks[event] : others.length > 0 ? others : undefined];
    });
    return { ...hooks, ...Object.fromEntries(events) };
  };
  return changeSection(section, remove, { dryRun, removeIfBare: true });
}

export function removeHooks(root: string, dryRun = false): FileChange[] {
  return [hookSection(root), ...strayHookSections(root)].map((section) => removeFrom(section, dryRun));
}

export function installedHooks(root: string): Handler[] {
  const hooks = readSection(hookSection(root));
  return Object.keys(MATCHERS).flatMap((event) => groupsOf(hooks, event).flatMap(handlersOf).filter(isOurs));
}
