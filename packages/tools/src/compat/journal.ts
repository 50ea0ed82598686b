import type { RecordedError } from '@cograph/core';
import { z } from 'zod';
import { observationKind, optionalText, texts } from '../memory/inputs.js';
import { recordedSessionText } from '../text/memory.js';
import { defineTool, type Tool } from '../tool.js';
import { jsonReply } from './replies.js';
import type { Dialect } from './wire.js';

const toolset = 'journal';
const FIXES_SHOWN = 3;

export const recordSessionTool: Tool = defineTool({
  name: 'graph_record_session',
  title: 'Record a session',
  description: 'Record the decisions and bugs of a piece of work. They turn up in impact answers about related_paths.',
  toolset,
  access: 'write',
  input: z.object({
    topic: z.string(),
    decisions: texts.optional(),
    bugs: texts.optional(),
    related_paths: texts.optional().describe('Paths, path#Symbol or table:name'),
  }),
  async run({ related_paths: relatedPaths, ...record }, context) {
    const { journal } = await context.memory();
    return { text: recordedSessionText(await journal.recordSession({ ...record, relatedPaths }, context.call)) };
  },
});

function historyOf({ timesSeen, firstSeen, fixes, anchors }: RecordedError): object {
  const shown = fixes.slice(0, FIXES_SHOWN).map(({ name, description, code, recordedAt, origin }) => ({
    pattern_entity: name,
    description,
    code,
    recorded_at: recordedAt,
    quoted_from: origin,
  }));
  const history = timesSeen > 1 ? `Seen ${timesSeen} times.` : 'Not seen before.';
  const advice =
    fixes.length > 0 ? 'The fix recorded last comes first.' : 'Once it is fixed, call record_fix with error_entity.';
  return { times_seen: timesSeen, first_seen: firstSeen, fixes: shown, anchors, note: `${history} ${advice}` };
}

/** AgentMemory's session and error tools. */
export function journalTools(dialect: Dialect): Tool[] {
  const isCompat = dialect === 'agentmemory';
  return [
    defineTool({
      name: 'start_session',
      title: 'Start a session',
      description: 'Start a log of work on a feature, for log_event and end_session.',
      toolset,
      access: 'write',
      input: z.object({ feature: z.string(), description: optionalText, tags: texts.optional() }),
      async run(input, context) {
        const { id, name } = await (await context.memory()).journal.startSession(input);
        return jsonReply({ session_id: id, session_entity: name });
      },
    }),
    defineTool({
      name: 'log_event',
      title: 'Log an event',
      description: 'Add a note, snippet, error, command or question to a session.',
      toolset,
      access: 'write',
      input: z.object({
        session_id: z.string(),
        kind: observationKind,
        text: optionalText,
        code: optionalText,
        // The language is part of an event's hash, so its default is part of the contract.
        language: z.string().nullable().default('python'),
        tags: texts.optional(),
        source: optionalText,
        metadata: z.looseObject({}).optional(),
      }),
      async run({ session_id, language, ...event }, context) {
        const { journal } = await context.memory();
        const { hash } = await journal.logEvent(session_id, { ...event, language: language ?? undefined });
        return jsonReply({ hash });
      },
    }),
    defineTool({
      name: 'end_session',
      title: 'End a session',
      description: 'Close a session with a summary.',
      toolset,
      access: 'write',
      input: z.object({ session_id: z.string(), success: z.boolean(), summary: optionalText }),
      async run({ session_id, ...outcome }, context) {
        const { name } = await (await context.memory()).journal.endSession(session_id, outcome);
        return jsonReply({ session_entity: name });
      },
    }),
    defineTool({
      name: 'record_error',
      title: 'Record an error',
      description:
        "Record an error with its Node or Python stack trace, or a compiler's output. Says how often it was seen, and what fixed it last time.",
      toolset,
      access: 'write',
      input: z.object({
        feature: z.string(),
        exception_type: isCompat ? z.string() : z.string().optional(),
        message: z.string(),
        traceback: isCompat ? z.string() : optionalText,
        file: optionalText,
        line: z.number().int().optional(),
        code: optionalText,
        tags: texts.optional(),
      }),
      async run({ exception_type: exceptionType, ...report }, context) {
        const { journal } = await context.memory();
        const error = await journal.recordError({ ...report, exceptionType, exact: isCompat }, context.call);
        return jsonReply({
          error_entity: error.name,
          fingerprint: error.fingerprint,
          ...(!isCompat && historyOf(error)),
        });
      },
    }),
    defineTool({
      name: 'record_fix',
      title: 'Record a fix',
      description: 'Record what fixed an error from record_error, to be shown when it recurs.',
      toolset,
      access: 'write',
      input: z.object({
        error_entity: z.string(),
        description: optionalText,
        code: optionalText,
        pattern_name: optionalText,
        tags: texts.optional(),
      }),
      async run({ error_entity: errorEntity, pattern_name: patternName, ...fix }, context) {
        const { journal } = await context.memory();
        const { name } = await journal.recordFix({ ...fix, errorEntity, patternName }, context.call);
        return jsonReply({ pattern_entity: name });
      },
    }),
  ];
}
