import { existsSync } from 'node:fs';
import { CographError } from '@cograph/core';
import { SERVERS } from '../servers/installation.js';
import { changeSection, type FileChange, readSection } from './config-file.js';
import { type Document, without } from './document.js';
import { allPlaces, type Editor, type Place, type Transport } from './editors.js';
import { httpEntry, secretNote, stdioEntry, type Target, targetOf } from './entries.js';

export interface EditorChange extends FileChange {
  client: string;
  label: string;
  /** The entries that the file now holds for us. */
  entries: Document;
  notes: string[];
}

/** The other project that an entry serves, if it is still there. */
function otherProjectOf(entry: unknown, root: string): string | undefined {
  const target = targetOf(entry);
  const named = target?.transport === 'stdio' ? target.root : undefined;
  return named !== undefined && named !== root && existsSync(named) ? named : undefined;
}

function scopeNote({ scope }: Place, transport: Transport): string | undefined {
  if (scope === 'user') return 'This file serves every window, so the editor sees this one project in all of them.';
  return scope === 'project' && transport === 'stdio'
    ? "It holds this machine's paths: keep it out of git."
    : undefined;
}

/** The user's additions to an entry move with it from a place that the editor does not read. */
function unreadEntry(editor: Editor, root: string, name: string): unknown {
  return (editor.unreadPlaces?.(root) ?? []).map((place) => readSection(place)[name]).find((entry) => targetOf(entry));
}

function registerAt(editor: Editor, place: Place, root: string, transport: Transport, dryRun: boolean): EditorChange {
  const entries: Document = {};
  const notes = new Set([scopeNote(place, transport), secretNote(editor, transport)]);
  const addOurs = (section: Document): Document => {
    for (const server of SERVERS) {
      const previous = section[server.name] ?? unreadEntry(editor, root, server.name);
      const displaced = otherProjectOf(section[server.name], place.root ?? root);
      if (displaced) notes.add(`It served ${displaced} before.`);
      if (previous && !targetOf(previous)) notes.add(`It replaces another program's entry named ${server.name}.`);
      entries[server.name] =
        transport === 'http' && place.http
          ? httpEntry(editor, server, place.http, previous)
          : stdioEntry(editor, server, place.root ?? root, previous);
    }
    return { ...section, ...entries };
  };
  const change = changeSection(place, addOurs, { dryRun });
  return {
    client: editor.id,
    label: editor.name,
    ...change,
    entries,
    notes: [...notes].filter((note) => note !== undefined),
  };
}

function unregisterAt(editor: Editor, place: Place, root: string, dryRun: boolean): EditorChange {
  const notes = new Set<string>();
  const isRemovable = (entry: unknown): boolean => {
    const other = place.scope === 'project' ? undefined : otherProjectOf(entry, place.root ?? root);
    if (other) notes.add(`Its entries serve ${other}, and stay. Run unregister there to remove them.`);
    return !other && targetOf(entry) !== undefined;
  };
  const removeOurs = (section: Document): Document =>
    without(
      section,
      SERVERS.map(({ name }) => name).filter((name) => isRemovable(section[name])),
    );
  const change = changeSection(place, removeOurs, { dryRun, removeIfBare: place.scope === 'project' });
  return { client: editor.id, label: editor.name, ...change, entries: {}, notes: [...notes] };
}

function clearUnreadPlaces(editor: Editor, root: string, dryRun: boolean): EditorChange[] {
  return (editor.unreadPlaces?.(root) ?? [])
    .map((place) => ({
      ...unregisterAt(editor, place, root, dryRun),
      notes: [`The entries under ${place.root} go, since ${editor.name} does not look there.`],
    }))
    .filter(({ outcome }) => outcome !== 'unchanged');
}

const hasFailed = (changes: EditorChange[]): boolean => changes.some(({ outcome }) => outcome === 'failed');

/** A file that cannot be read serves nothing. `register` and `doctor` say what is wrong with it. */
function readableSection(place: Place): Document {
  try {
    return readSection(place);
  } catch {
    return {};
  }
}

/** What these editors' entries for the project start or connect to. */
export function registeredTargets(editors: Editor[], root: string): Target[] {
  return editors
    .flatMap((editor) => allPlaces(editor, root))
    .flatMap((place) => {
      const section = readableSection(place);
      const entries = SERVERS.map(({ name }) => section[name]);
      return entries.flatMap((entry) => (otherProjectOf(entry, place.root ?? root) ? [] : (targetOf(entry) ?? [])));
    });
}

export function speaksHttp(editor: Editor, root: string): boolean {
  return editor.places(root, 'http').every((place) => place.http);
}

export function register(editors: Editor[], root: string, transport: Transport, dryRun = false): EditorChange[] {
  const unable = transport === 'http' ? editors.find((editor) => !speaksHttp(editor, root)) : undefined;
  if (unable) {
    throw new CographError(
      'INVALID_INPUT',
      `${unable.name} cannot reach a local HTTP server. Register it without --http.`,
    );
  }
  return editors.flatMap((editor) => {
    const places = editor.places(root, transport);
    // An entry left in the project would hide the one written for the user.
    const hiding = allPlaces(editor, root).filter(
      ({ path, scope }) => scope === 'project' && !places.some((place) => place.path === path),
    );
    const written = places.map((place) => registerAt(editor, place, root, transport, dryRun));
    if (hasFailed(written)) return written;
    const removed = hiding.map((place) => unregisterAt(editor, place, root, dryRun));
    return [
      ...written,
      ...removed.filter(({ outcome }) => outcome !== 'unchanged'),
      ...clearUnreadPlaces(editor, root, dryRun),
    ];
  });
}

export function unregister(editors: Editor[], root: string, dryRun = false): EditorChange[] {
  return editors
    .flatMap((editor) => {
      const removed = allPlaces(editor, root).map((place) => unregisterAt(editor, place, root, dryRun));
      return hasFailed(removed) ? removed : [...removed, ...clearUnreadPlaces(editor, root, dryRun)];
    })
    .filter(({ outcome, notes }) => outcome !== 'unchanged' || notes.length > 0);
}
