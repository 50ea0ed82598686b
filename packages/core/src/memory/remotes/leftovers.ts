// When one person deletes a note that another rewrites, it stays deleted, and the new text is left under its name.
// Nobody sees that text, but a remote that promises to forget what is deleted would keep it.
import { isDeletion } from '../knowledge/redirects.js';
import { isGeneratedName } from '../records/naming.js';
import { findRecord, partsOf, type Reader, type StoredRecord } from '../records/records.js';

export function leftoverText(reader: Reader, owners: Iterable<string>): StoredRecord[] {
  return [...owners]
    .filter((owner) => isGeneratedName(owner) && isDeletion(findRecord(reader, 'entity', owner)))
    .flatMap((owner) => partsOf(reader, owner))
    .filter(({ kind }) => kind === 'observation' || kind === 'description');
}
