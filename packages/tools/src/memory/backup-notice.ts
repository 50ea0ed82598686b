import type { ClientState, Tool } from '../tool.js';

/** The clients whose project was looked at for a backup after it had a memory of its own. */
const settled = new WeakSet<ClientState>();

/**
 * Tells the agent in a new clone that a backup is waiting, since it never sees the server's log. An answer from an
 * empty memory would mislead, so each of those says it. Once there is memory, one more does.
 */
export function withBackupNotice(tool: Tool): Tool {
  return {
    ...tool,
    async run(input, context) {
      const result = await tool.run(input, context);
      if (settled.has(context.client)) return result;
      const memory = await context.memory();
      if (memory.exists()) settled.add(context.client);
      const notice = await memory.waitingBackup();
      if (!notice) return result;
      const notes = [...(result.notes ?? []), notice];
      return { ...result, notes, ...(result.structured && { structured: { ...result.structured, notes } }) };
    },
  };
}
