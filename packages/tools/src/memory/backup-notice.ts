import type { Tool } from '../tool.js';

/**
 * Tells the agent in a new clone that a backup is waiting, since it never sees the server's log. An answer from an
 * empty memory would mislead, so each of those says it. Once there is memory, one more does.
 */
export function withBackupNotice(tool: Tool): Tool {
  return {
    ...tool,
    async run(input, context) {
      const result = await tool.run(input, context);
      if (context.client.backupChecked) return result;
      const memory = await context.memory();
      if (memory.exists()) context.client.backupChecked = true;
      const notice = await memory.waitingBackup();
      if (!notice) return result;
      const notes = [...(result.notes ?? []), notice];
      return { ...result, notes, ...(result.structured && { structured: { ...result.structured, notes } }) };
    },
  };
}
