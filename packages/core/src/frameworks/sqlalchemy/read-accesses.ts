// Finds the models that a file's accesses are made on.

import type { FrameworkFile } from '../../model/framework-file.js';
import type { Query } from '../../model/schema.js';
import type { Traced } from '../../model/traced.js';
import { allModels, heirsOf, linksOf, type Model, mappedModel, modelAt, modelsGivenTo } from './catalog.js';
import { type AccessNote, Key } from './notes.js';

/** How many relationships deep a constructor is taken to make rows. */
const MAX_NESTING = 3;

/** The ways to the rows that a model's own constructor may make out of nested data. */
function nestedIn(file: FrameworkFile, model: Model, depth = 1): string[][] {
  if (!model.hasConstructor || depth > MAX_NESTING) return [];
  return linksOf(file, model).flatMap(({ name, other, ownKey, secondary, deletes }) => {
    if (ownKey || !other) return [];
    const deeper = deletes && !secondary ? nestedIn(file, other, depth + 1) : [];
    return [[name], ...deeper.map((way) => [name, ...way])];
  });
}

function say(
  file: FrameworkFile,
  note: AccessNote,
  on: Query['on'],
  model?: Model,
  isPossible = note.isPossible,
): void {
  const { access, reads, writes = [], includes, isNarrow, isOpen, isLink } = note;
  const links = model && writes.length > 0 ? linksOf(file, model) : [];
  // Setting a collection changes the rows at the other end or between the two, and not this one.
  const linked = isLink ? writes : writes.filter((name) => links.some((link) => link.name === name && !link.ownKey));
  for (const name of linked) file.query(note, { on, via: [name], access: 'link', isPossible });
  if (isLink || (isNarrow && writes.length > 0 && linked.length === writes.length)) return;
  file.query(note, { on, access, reads, writes: note.writes, includes, isNarrow, isPossible });
  for (const via of model && isOpen ? nestedIn(file, model) : [])
    file.query(note, { on, via, access: 'link', isPossible: true });
}

const partsOf = (value: Traced): Traced[] => (value.kind === 'either' ? value.parts : [value]);

/** What generic code may be working on: the models given to the class or the function that it stands in. */
function modelsAround(file: FrameworkFile, { from }: AccessNote): Model[] {
  const [owner = ''] = from.split('.');
  return owner ? modelsGivenTo(file, owner) : [];
}

function isNameOfRows({ workspace }: FrameworkFile, name: string): boolean {
  return workspace.providers(Key.model(name)).length + workspace.providers(Key.named(name)).length > 0;
}

export function readAccess(file: FrameworkFile, note: AccessNote): void {
  const { subject, otherwise, line, access } = note;
  for (const table of subject.tables ?? []) say(file, note, { table });
  if (subject.tables) return;
  // Metadata may also hold reflected tables that no model declares, so this is still an unknown below.
  for (const model of subject.isAny ? allModels(file) : []) say(file, note, { model }, model, true);
  const values = subject.values.flatMap((expr) => partsOf(file.typed(expr)));
  const types = values.flatMap((value) => (value.kind === 'symbol' || value.kind === 'instance' ? [value] : []));
  const models = new Set(types.flatMap((type) => mappedModel(file, type) ?? []));
  for (const model of models) say(file, note, { model }, model);
  if (models.size > 0) return;

  const bases = types.filter((type) => subject.isOwn || (otherwise === 'insist' && modelAt(file, type)));
  const isOther = types.some((type) => type.kind === 'instance' && !bases.includes(type));
  const given = otherwise && !isOther && !subject.isOwn ? modelsAround(file, note) : [];
  // A class whose import leads nowhere is still likely to be the model of its name.
  const isLost = /^[A-Z]/.test(subject.name ?? '') && values.every(({ kind }) => kind === 'unknown');
  const name =
    (otherwise || isLost) && !isOther && subject.name && isNameOfRows(file, subject.name) ? subject.name : undefined;
  const candidates = given.length > 0 ? given : bases.flatMap(({ symbol }) => heirsOf(file, symbol));
  for (const model of candidates) say(file, note, { model }, model, true);
  if (name) say(file, note, { guess: name });
  if (name || candidates.length > 0 || otherwise !== 'insist' || file.isTest) return;
  const reason = `${access === 'read' ? 'reads' : 'writes'} rows of a model that is not known`;
  file.unknown({ code: 'unknown_model', line, reason, scope: 'tables' });
}
