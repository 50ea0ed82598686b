import { inspect } from './connection.js';
import { allRecords, type Reader, readSetting, type StoredRecord, writeSetting } from './records.js';
import type { Writer } from './writer.js';

/** Anchors were relative to the root, and are now relative to the repository's top. */
function rebased(record: StoredRecord, prefix: string): StoredRecord {
  if (!record.value || (record.kind !== 'anchor' && record.kind !== 'sighting')) return record;
  const value = JSON.parse(record.value);
  if (!value.path) return record;
  const twins = value.twins?.map((twin: string) => prefix + twin);
  const within = (value.fingerprint && prefix) || undefined;
  return { ...record, value: JSON.stringify({ ...value, path: prefix + value.path, twins, within }) };
}

/**
 * The step that merges in what a project stored before it had git, if there is anything new. The old file stays,
 * since another process may have it open.
 */
export function earlierMemory(ours: Reader, path: string, prefix: string): ((writer: Writer) => void) | undefined {
  return inspect(path, (earlier) => {
    const mark = `merged ${earlier.origin}`;
    const revision = readSetting(earlier.db, 'revision') ?? '';
    if (readSetting(ours.db, mark) === revision) return undefined;
    const records = allRecords(earlier);
    return (writer: Writer): void => {
      for (const record of records) {
        const origin = record.origin === earlier.origin ? writer.origin : record.origin;
        writer.merge({ ...rebased(record, prefix), origin });
      }
      writeSetting(writer.db, mark, revision);
    };
  });
}
