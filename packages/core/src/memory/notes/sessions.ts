import type { CallOptions } from '../../api/types/calls.js';
import type { RecordedSession, SessionRecord } from '../../api/types/journal.js';
import type { ObservationInput } from '../../api/types/knowledge.js';
import { addAnchor } from '../anchors/records.js';
import { checkEntityName, checkFilled, checkList, checkName, checkText } from '../checks.js';
import { addInsights, putEntity } from '../knowledge/entities.js';
import { isStored } from '../knowledge/presence.js';
import { putRelation } from '../knowledge/relations.js';
import { randomId } from '../records/hash.js';
import { memoryIdOf, TYPE_OF_KIND } from '../records/naming.js';
import type { Writer } from '../records/writer.js';
import type { Context } from './context.js';
import { loadItems } from './items.js';
import { putNote } from './learnings.js';

/** An entity that somebody has given a type keeps it. */
export function putTyped(
  writer: Writer,
  name: string,
  entityType: string,
  fields: { description?: string; tags?: string[] } = {},
): void {
  putEntity(writer, { name, entityType: isStored(writer, name) ? undefined : entityType, ...fields });
}

export function startSession(
  writer: Writer,
  { feature, description, tags = [] }: { feature: string; description?: string; tags?: string[] },
): { id: string; name: string } {
  const name = `session:${randomId()}`;
  putTyped(writer, checkEntityName('feature', feature), 'Feature', { description, tags });
  putEntity(writer, { name, entityType: TYPE_OF_KIND.session, description, tags: [feature, ...tags] });
  putRelation(writer, { from: name, to: feature, relationType: 'implements' });
  return { id: memoryIdOf(name), name };
}

/** An unknown id starts a session of that id. */
export function logEvent(writer: Writer, sessionId: string, event: ObservationInput): { name: string; hash: string } {
  const name = `session:${checkName('sessionId', sessionId).replace(/^session:/, '')}`;
  putTyped(writer, name, TYPE_OF_KIND.session);
  const [result] = addInsights(writer, [{ entityName: name, contents: [event] }]);
  return { name, hash: result?.hashes[0] ?? '' };
}

export function endSession(
  writer: Writer,
  sessionId: string,
  { success, summary }: { success: boolean; summary?: string },
): { name: string } {
  const text = summary || (success ? 'The session ended in success.' : 'The session ended without success.');
  return { name: logEvent(writer, sessionId, { text, tags: ['summary', 'session-end'], metadata: { success } }).name };
}

export async function recordSession(
  context: Context,
  record: SessionRecord,
  call?: CallOptions,
): Promise<RecordedSession> {
  const description = checkFilled('topic', record.topic);
  const warnings: string[] = [];
  const onProblem = (message: string): void => void warnings.push(message);
  const anchors = await context.anchors.prepare('relatedPaths', record.relatedPaths ?? [], call, onProblem);
  const session = `session:${randomId()}`;
  const notes = context.store.write((writer) => {
    putEntity(writer, { name: session, entityType: TYPE_OF_KIND.session, description });
    for (const anchor of anchors) addAnchor(writer, session, anchor);
    const attach = (kind: 'decision' | 'bug', relationType: string, texts: string[] = []): string[] =>
      checkList(`${kind}s`, texts)
        .filter((content, index) => checkText(`${kind}s[${index}]`, content).trim())
        .map((content) => {
          const { name } = putNote(writer, { kind, content }, anchors);
          putRelation(writer, { from: session, to: name, relationType });
          return name;
        });
    return [...attach('decision', 'decided', record.decisions), ...attach('bug', 'found', record.bugs)];
  });
  return { id: memoryIdOf(session), memories: await loadItems(context, [session, ...new Set(notes)], call), warnings };
}
