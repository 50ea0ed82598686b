import { homedir } from 'node:os';
import { join } from 'node:path';

/** The user's own folder for what outlives a project: backups, models, server records. It may not exist yet. */
export function stateFolder(): string {
  const { XDG_STATE_HOME, LOCALAPPDATA } = process.env;
  if (XDG_STATE_HOME) return join(XDG_STATE_HOME, 'cograph');
  if (process.platform === 'win32') return join(LOCALAPPDATA ?? join(homedir(), 'AppData', 'Local'), 'cograph');
  if (process.platform === 'darwin') return join(homedir(), 'Library', 'Application Support', 'cograph');
  return join(homedir(), '.local', 'state', 'cograph');
}
