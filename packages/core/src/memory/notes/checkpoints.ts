import type { Checkpoint } from '../../api/types/journal.js';
import type { Entity, EntityInput } from '../../api/types/knowledge.js';
import { checkCount, checkFilled, checkList, checkText } from '../checks.js';
import { upsertEntity } from '../knowledge/entities.js';
import { DAY_MS } from '../records/backups.js';
import { randomId } from '../records/hash.js';
import { loadEntities, observationText } from '../records/load.js';
import { memoryIdOf, TYPE_OF_KIND } from '../records/naming.js';
import type { Reader } from '../records/records.js';
import type { Writer } from '../records/writer.js';

export function checkpointEntity(id: string, summary: string, openTasks: string[]): EntityInput {
  const entityType = TYPE_OF_KIND.checkpoint;
  return { name: `checkpoint:${id}`, entityType, description: summary, observations: openTasks, personal: true };
}

function toCheckpoint({ name, description = '', observations, createdAt }: Entity): Checkpoint {
  return { id: memoryIdOf(name), summary: description, openTasks: observations.map(observationText), createdAt };
}

export function saveCheckpoint(writer: Writer, summary: string, openTasks: readonly string[] = []): Checkpoint {
  const tasks = checkList('openTasks', openTasks).map((task, index) => checkText(`openTasks[${index}]`, task));
  return toCheckpoint(upsertEntity(writer, checkpointEntity(randomId(), checkFilled('summary', summary), tasks)));
}

/** Newest first. One that a wrong clock dated more than a day ahead goes last. */
export function listCheckpoints(reader: Reader, limit?: number): Checkpoint[] {
  const rows = reader.db.sql<{ name: string }>(
    `SELECT name FROM catalog WHERE type_text = 'checkpoint' AND archived = 0 AND name LIKE 'checkpoint:%'
    ORDER BY created > ?, created DESC, clock DESC LIMIT ?`,
  );
  const tomorrow = new Date(Date.now() + DAY_MS).toISOString();
  const names = rows.all(tomorrow, limit === undefined ? -1 : checkCount('limit', limit)).map(({ name }) => name);
  return loadEntities(reader, names).map(toCheckpoint);
}

export const latestCheckpoint = (reader: Reader): Checkpoint | undefined => listCheckpoints(reader, 1)[0];
