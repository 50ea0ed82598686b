// Forms, serializers, generic views and the admin, whose queries Django makes from their settings.

import type { FrameworkFile } from '../../model/framework-file.js';
import type { CodePlace } from '../../model/sites.js';
import { memberOf, type SymbolRef } from '../../model/traced.js';
import { foreignBases, type OwnSymbol, placeOf, symbolIn } from '../django/values.js';
import { asValue, isSpelledOut, metaOption, namesIn } from './classes.js';
import { fieldOf } from './fields.js';
import { type Reading, say } from './reading.js';
import type { Subject } from './subject.js';

const LISTS = `fields exclude readonly_fields list_display list_display_links list_filter list_editable search_fields
  ordering ordering_fields filterset_fields date_hierarchy raw_id_fields autocomplete_fields filter_horizontal
  filter_vertical lookup_field slug_field`.split(/\s+/);
const SAVES = /(Admin|Inline|\.ModelViewSet|(Create|Update)\w*(View|Mixin))$/;
const DELETES = /(Admin|Inline|\.ModelViewSet|(Delete|Destroy)\w*(View|Mixin))$/;
const SAVING_METHOD = /^(create|update|partial_update|perform_(create|update)|form_valid|save_model)$/;
const DELETING_METHOD = /^(destroy|perform_destroy|delete_(model|queryset))$/;

const listedBy = (file: FrameworkFile, form: SymbolRef | undefined): string[] =>
  form ? namesIn(file, metaOption(file, form, 'fields')) : [];

/** A form saves the many-to-many relations that it lists, and all of them if it lists none. */
export function sayFormSaved(file: FrameworkFile, place: CodePlace, subject: Subject, more: string[] = []): void {
  const { on, type } = subject;
  const fields = listedBy(file, type);
  const fixed = type ? namesIn(file, metaOption(file, type, 'read_only_fields')) : [];
  say(file, place, subject, { access: 'write', writes: [...fields.filter((name) => !fixed.includes(name)), ...more] });
  if (!('model' in on) || typeof on.model === 'string') return;
  for (const [name, member] of file.members(on.model, { withFields: true }))
    if ((fields.length === 0 || fields.includes(name)) && fieldOf(file, name, asValue(member))?.kind === 'many')
      say(file, place, { on, via: [name], isPossible: fields.length === 0 }, { access: 'link' });
}

export function readForm({ file, subjects }: Reading, symbol: OwnSymbol): void {
  const type = symbolIn(file, symbol.name);
  const fields = listedBy(file, type);
  const others = ['exclude', 'read_only_fields'].flatMap((name) => namesIn(file, metaOption(file, type, name)));
  const sources = file.calls
    .filter(({ from, name }) => from.startsWith(`${symbol.name}.`) && /(Field|Serializer)$/.test(name))
    .flatMap((call) => ['source', 'field_name'].flatMap((name) => namesIn(file, call.argument(name))));
  const reads = [...fields, ...others, ...sources];
  const isNarrow = fields.length > 0 && isSpelledOut(file, metaOption(file, type, 'fields'));
  for (const subject of subjects.of(type)) say(file, placeOf(symbol), subject, { access: 'read', reads, isNarrow });
}

/** A generic view or an admin's class. */
export function readOwner({ file, subjects }: Reading, symbol: OwnSymbol): void {
  const type = symbolIn(file, symbol.name);
  const owned = subjects.of(type);
  if (owned.length === 0) return;
  const place = placeOf(symbol);
  const bases = foreignBases(file, type);
  const sections = file.items(memberOf(type, 'fieldsets')).map((pair) => memberOf(file.items(pair)[1], 'fields'));
  const reads = [...LISTS.map((name) => memberOf(type, name)), ...sections].flatMap((list) => namesIn(file, list));
  const forms = ['serializer_class', 'form_class', 'form'].flatMap((name) =>
    subjects.of(file.settle(memberOf(type, name))),
  );
  const form = forms.find(({ shape }) => shape === 'form')?.type;
  for (const subject of owned) {
    say(file, place, subject, { access: 'read', reads });
    if (bases.some((base) => SAVES.test(base)))
      sayFormSaved(file, place, { ...subject, type: form }, namesIn(file, memberOf(type, 'fields')));
    if (bases.some((base) => DELETES.test(base))) say(file, place, subject, { access: 'delete' });
  }
}

/** `super().create(…)` and the like, in a serializer, a view or the admin. */
export function readInheritedCalls({ file, subjects }: Reading): void {
  for (const call of file.calls) {
    const saves = SAVING_METHOD.test(call.name);
    if ((!saves && !DELETING_METHOD.test(call.name)) || call.target.kind === 'symbol') continue;
    for (const subject of subjects.of(call.receiver)) {
      if (subject.shape !== 'owner' && subject.shape !== 'form') continue;
      if (saves) sayFormSaved(file, call, subject);
      else say(file, call, subject, { access: 'delete' });
    }
  }
}
