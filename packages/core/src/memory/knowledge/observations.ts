import type { Observation, ObservationInput } from '../../api/types/knowledge.js';
import { isRecord } from '../../support/collections.js';
import { checkDate, checkList, checkName, checkObject, checkText, invalid, optional } from '../checks.js';
import { pythonHash, sha256 } from '../records/hash.js';
import { observationText } from '../records/load.js';
import { OBSERVATION_KINDS } from '../records/observation-kinds.js';
import { recordsOf } from '../records/records.js';
import type { Writer } from '../records/writer.js';
import { tagKey } from './aliases.js';
import { isActive, requireEntity } from './presence.js';
import { checkTags } from './tags.js';

export type CheckedObservation = Omit<Observation, 'createdAt'> & { createdAt?: string };

export function checkObservation(field: string, input: ObservationInput): CheckedObservation {
  if (typeof input === 'string') return { kind: 'note', text: checkText(field, input), tags: [] };
  if (!isRecord(input as unknown)) throw invalid(field, 'must be text or an object');
  const kind = input.kind ?? 'note';
  if (!OBSERVATION_KINDS.includes(kind)) throw invalid(`${field}.kind`, `must be ${OBSERVATION_KINDS.join(', ')}`);
  const metadata = optional(checkObject, `${field}.metadata`, input.metadata);
  return {
    kind,
    text: optional(checkText, `${field}.text`, input.text),
    code: optional(checkText, `${field}.code`, input.code),
    language: optional(checkName, `${field}.language`, input.language),
    tags: [...new Set(checkTags(`${field}.tags`, input.tags ?? []).map(tagKey))],
    source: optional(checkName, `${field}.source`, input.source),
    metadata: metadata && Object.keys(metadata).length > 0 ? metadata : undefined,
    createdAt: optional(checkDate, `${field}.createdAt`, input.createdAt),
  };
}

export function checkObservations(field: string, inputs: readonly ObservationInput[]): CheckedObservation[] {
  return checkList(field, inputs).map((input, index) => checkObservation(`${field}[${index}]`, input));
}

/** AgentMemory's identity for an insight. */
export function insightHash({ kind, text, code, language, tags }: CheckedObservation): string {
  return pythonHash({
    kind,
    text: text?.trim() ?? '',
    code: code?.trim() ?? '',
    language: language?.toLowerCase() || null,
    tags: tags.toSorted(),
  });
}

/** Unlike `insightHash` it keeps outer spaces, which tell two observations apart for the official server. */
export function observationKey({ kind, text = '', code = '', language = '', tags }: CheckedObservation): string {
  return sha256(JSON.stringify([kind, text, code, language.toLowerCase(), tags.toSorted()])).slice(0, 20);
}

export function putObservation(writer: Writer, name: string, observation: CheckedObservation, at?: string): boolean {
  const { kind, text, code, language, tags, source, metadata, createdAt } = observation;
  const labels = { kind: kind === 'note' ? undefined : kind, tags: tags.length > 0 ? tags : undefined };
  const value = { text, code, language, source, metadata, ...labels };
  return writer.put('observation', name, observationKey(observation), value, { at: createdAt ?? at, ifAbsent: true });
}

/** Makes these the entity's only observations. */
export function setObservations(writer: Writer, name: string, wanted: CheckedObservation[], at?: string): void {
  const keys = new Set(wanted.map(observationKey));
  for (const { key } of recordsOf(writer, 'observation', name)) {
    if (!keys.has(key)) writer.remove('observation', name, key);
  }
  for (const observation of wanted) putObservation(writer, name, observation, at);
}

/** One unknown entity fails the whole call. */
export function addObservations(
  writer: Writer,
  observations: readonly { entityName: string; contents: readonly string[] }[],
): { entityName: string; addedObservations: string[] }[] {
  const seenBy = new Map<string, Set<string>>();
  return checkList('observations', observations).map(({ entityName, contents }, index) => {
    const seen = seenBy.get(entityName) ?? new Set(requireEntity(writer, entityName).observations.map(observationText));
    seenBy.set(entityName, seen);
    const addedObservations = checkObservations(`observations[${index}].contents`, contents).flatMap((observation) => {
      const text = observationText(observation);
      if (seen.has(text)) return [];
      seen.add(text);
      putObservation(writer, entityName, observation);
      return [text];
    });
    return { entityName, addedObservations };
  });
}

/** Returns how many went. */
export function deleteObservations(
  writer: Writer,
  deletions: readonly { entityName: string; observations: readonly string[] }[],
): number {
  let deleted = 0;
  for (const { entityName, observations } of checkList('deletions', deletions)) {
    if (!isActive(writer, entityName)) continue;
    const doomed = new Set(observations);
    for (const { key, value } of recordsOf(writer, 'observation', entityName)) {
      if (doomed.has(observationText(JSON.parse(value))) && writer.remove('observation', entityName, key)) deleted++;
    }
  }
  return deleted;
}
