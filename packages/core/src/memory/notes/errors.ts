import { join, posix, relative, sep } from 'node:path';
import type { CallOptions } from '../../api/types/calls.js';
import type { ErrorReport, FixReport, KnownFix, RecordedError } from '../../api/types/journal.js';
import type { Observation } from '../../api/types/knowledge.js';
import type { Place } from '../../api/types/notes.js';
import { anchorAt } from '../anchors/attach.js';
import { fileFinder } from '../anchors/mentions.js';
import { addAnchor, type NewAnchor, placeText } from '../anchors/records.js';
import { fromRoot, type Tree } from '../anchors/tree.js';
import { checkEntityName, checkName, checkText, optional } from '../checks.js';
import { putEntity } from '../knowledge/entities.js';
import { isStored, requireEntity } from '../knowledge/presence.js';
import { putRelation, toRelation } from '../knowledge/relations.js';
import { pythonHash, randomId } from '../records/hash.js';
import { loadEntity } from '../records/load.js';
import { TYPE_OF_KIND } from '../records/naming.js';
import { type Reader, recordsAimedAt, recordsOf } from '../records/records.js';
import type { Writer } from '../records/writer.js';
import { compilerErrors, languageOfFrame } from './compiler-errors.js';
import type { Context } from './context.js';
import { loadItem } from './items.js';
import { putTyped } from './sessions.js';
import { type Frame, parseStackTrace, recurrenceKey } from './stack-trace.js';

const ANCHORED_FRAMES = 3;
const FRAMES_READ = 200;

function symbolOfFrame(tree: Tree, path: string, { name }: Frame): string | null {
  if (!name) return null;
  const inFile = (wanted: string): string[] =>
    tree.code.named(wanted).flatMap((unit) => (unit.path === path && unit.symbol) || []);
  const symbols = tree.code.unit(path, name) ? [name] : inFile(name.split('.').at(-1) ?? name);
  return symbols.length === 1 ? (symbols[0] ?? null) : null;
}

/** A file of the project in a language that is not indexed, such as C. Builds often run in a folder below the root. */
function unindexedFile(tree: Tree, given: string): string | undefined {
  const isAbsolute = /^(?:[A-Za-z]:)?\//.test(given);
  const path = isAbsolute
    ? relative(join(tree.top, tree.prefix), given).replaceAll(sep, '/')
    : posix.normalize(given).replace(/^(?:\.\.\/)+/, '');
  return /^\.\.|^[A-Za-z]:/.test(path) || !tree.exists(fromRoot(tree.prefix, path)) ? undefined : path;
}

/** The innermost frames that are the project's own. A trace may come from another machine or from older code. */
function frameAnchors(tree: Tree, frames: Frame[], isCompiled: boolean): NewAnchor[] {
  const findFile = fileFinder(tree.code);
  const places = new Map<string, Place>();
  for (const frame of frames.slice(0, FRAMES_READ)) {
    const path = findFile(frame.path) ?? (isCompiled ? unindexedFile(tree, frame.path) : undefined);
    if (!path || places.size === ANCHORED_FRAMES) continue;
    const place = { path, symbol: symbolOfFrame(tree, path, frame) ?? tree.code.symbolAt(path, frame.line) };
    if (place.symbol || ![...places.values()].some((known) => known.path === path)) places.set(placeText(place), place);
  }
  return [...places.values()].map((place) => anchorAt(tree, place));
}

function fixesOf(reader: Reader, errors: string[]): KnownFix[] {
  const links = errors.flatMap((name) => recordsOf(reader, 'relation', name)).sort((a, b) => b.clock - a.clock);
  const fixes = new Map<string, KnownFix>();
  for (const { to, relationType, createdAt } of links.map(toRelation)) {
    const fix = relationType === 'fixed_by' && !fixes.has(to) ? loadEntity(reader, to) : undefined;
    if (!fix) continue;
    const code = fix.observations.findLast((observation) => observation.code)?.code;
    fixes.set(to, { name: to, description: fix.description, code, recordedAt: createdAt, origin: fix.origin });
  }
  return [...fixes.values()];
}

/** Lets an error that AgentMemory recorded be recognised too. */
export function putRecurrenceKeys(writer: Writer, name: string, observations: Partial<Observation>[]): void {
  for (const { kind, text, source, metadata } of observations) {
    const [, type, message = ''] = /^([^\s:]+): (.*)$/s.exec(text ?? '') ?? [];
    if (kind !== 'error' || !type || typeof metadata?.traceback !== 'string') continue;
    const file = source ?? compilerErrors(metadata.traceback, message)[0]?.path;
    writer.put('lookup', name, recurrenceKey(type, message, parseStackTrace(metadata.traceback), file), {});
  }
}

function countOccurrence(writer: Writer, name: string): void {
  // An imported error has no record of its occurrences but its reports.
  const earlier = recordsOf(writer, 'occurrence', name).length > 0 ? [] : requireEntity(writer, name).observations;
  for (const [index, { createdAt }] of earlier.filter(({ kind }) => kind === 'error').entries()) {
    writer.put('occurrence', name, `earlier-${index}`, {}, { at: createdAt });
  }
  writer.put('occurrence', name, randomId().slice(0, 13), {});
}

export async function recordError(context: Context, report: ErrorReport, call?: CallOptions): Promise<RecordedError> {
  const feature = checkEntityName('feature', report.feature);
  const message = checkText('message', report.message);
  const file = optional(checkName, 'file', report.file);
  const { line, code, tags = [] } = report;
  const traceback = optional(checkText, 'traceback', report.traceback) ?? '';
  const trace = parseStackTrace(traceback.trim() ? traceback : message);
  const compiled = compilerErrors(traceback, message);
  // A compiler's own stack, as when a bundler throws, says nothing about the project.
  const [compilerError] = trace.frames.length > 0 ? [] : compiled;
  const type = optional(checkName, 'exceptionType', report.exceptionType) ?? compilerError?.code ?? 'Error';
  const fingerprint = pythonHash({
    feature: feature.trim(),
    file: file?.trim() ?? '',
    message: message.trim(),
    type: type.trim(),
  });
  const key = recurrenceKey(type, message, trace, file ?? compilerError?.path);
  const frames = [
    ...(compilerError ? compiled : trace.frames),
    ...(file ? [{ path: file.replaceAll('\\', '/'), line: line ?? 0 }] : []),
  ];
  const anchors = await context.anchors.inTree(
    frames.length > 0,
    (tree) => (tree ? frameAnchors(tree, frames, compilerError !== undefined) : []),
    call,
  );
  const language =
    (compilerError && languageOfFrame(compilerError)) ??
    trace.language ??
    (file?.endsWith('.py') ? 'python' : undefined);

  const outcome = context.store.write((writer) => {
    const own = `error:${fingerprint.slice(0, 12)}`;
    const alike = recordsAimedAt(writer, 'lookup', key).flatMap(({ owner }) =>
      isStored(writer, owner) ? [owner] : [],
    );
    const name = report.exact || isStored(writer, own) ? own : (alike[0] ?? own);
    putEntity(writer, { name, entityType: TYPE_OF_KIND.error, tags: [language ?? '', 'error', ...tags] });
    countOccurrence(writer, name);
    const details = { code, language, tags: ['traceback'], source: file, metadata: { traceback, line: line ?? null } };
    // A recurrence is counted. Its report would only repeat the first with other ids.
    if (name === own)
      putEntity(writer, { name, observations: [{ kind: 'error', text: `${type}: ${message}`, ...details }] });
    writer.put('lookup', name, key, {});
    putTyped(writer, feature, 'Feature');
    putRelation(writer, { from: feature, to: name, relationType: 'encounters' });
    for (const anchor of anchors) addAnchor(writer, name, anchor);
    const family = [...new Set([name, ...alike])];
    const times = family.flatMap((member) => recordsOf(writer, 'occurrence', member).map(({ at }) => at)).sort();
    return {
      name,
      fingerprint,
      timesSeen: times.length,
      firstSeen: times[0] ?? writer.now,
      fixes: fixesOf(writer, family),
    };
  });
  return { ...outcome, anchors: (await loadItem(context, outcome.name, call)).anchors };
}

/** The fix is anchored where the error's code now is. An unknown error is created. */
export async function recordFix(context: Context, report: FixReport, call?: CallOptions): Promise<{ name: string }> {
  const { description, code, tags = [] } = report;
  const error = checkEntityName('errorEntity', report.errorEntity);
  const patternName = optional(checkName, 'patternName', report.patternName);
  const name = patternName?.trim() ? patternName : `fix-pattern-${randomId().slice(0, 8)}`;
  const anchorsOfError = (tree: Tree | undefined): NewAnchor[] =>
    (context.anchors.surveyIn(tree, [error]).byOwner.get(error) ?? []).flatMap(({ found }) =>
      tree && found ? [{ place: found, version: tree.forKeeping(found) }] : [],
    );
  const anchors = await context.anchors.inTree(context.anchors.hasWork([error]), anchorsOfError, call);
  context.store.write((writer) => {
    putTyped(writer, error, TYPE_OF_KIND.error);
    const language = requireEntity(writer, error).observations.find((observation) => observation.language)?.language;
    putTyped(writer, name, TYPE_OF_KIND.fix, { description, tags: [language ?? '', 'fix', ...tags] });
    if (code)
      putEntity(writer, {
        name,
        observations: [{ kind: 'snippet', code, language, tags: ['fix', 'solution', ...tags] }],
      });
    putRelation(writer, { from: error, to: name, relationType: 'fixed_by' });
    for (const anchor of anchors) addAnchor(writer, name, anchor);
  });
  await context.anchors.scanNewText(call);
  return { name };
}
