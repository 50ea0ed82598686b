import type { ProjectParts } from './parts.js';

/** Starts the background sync, if one is wanted. It ends when the project is closed. */
export async function followTeamStore({ root, options, onClose }: ProjectParts): Promise<void> {
  const { teamStore: { url, background, readOnly = false } = {}, onWarning: warn = (): void => undefined } = options;
  if (!url || !background) return;
  if (options.memoryFilePath) return warn((await import('../memory/remotes/team/identity.js')).NO_TEAM_BESIDE);
  const { syncInBackground } = await import('../memory/remotes/team/background.js');
  onClose(syncInBackground(url, readOnly, { root, warn }));
}
