// What the CLI shares with the servers. It is not public, and nothing here loads the SDK until it is called.
import type { ServerCommand } from './probe.js';

export { tuneV8 } from './v8.js';

export const listToolNames = async (server: ServerCommand): Promise<string[]> =>
  (await import('./probe.js')).listToolNames(server);
