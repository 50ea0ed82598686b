import type { PythonHooks } from '../../languages/python/hooks.js';
import type { PythonFile } from '../../languages/python/scopes.js';
import { symbolOf } from '../../languages/python/scopes.js';
import { argumentsOf, lastName } from '../../languages/python/syntax.js';
import { noteTableBy } from '../../languages/sql/note.js';
import type { Node } from '../../languages/tree-sitter/node.js';
import type { ReferenceFact } from '../../model/facts.js';
import { accessOfChain, isModelName, modelOfChain, noteModel, resultOfChain, rowOf } from '../python-queries/chains.js';
import { relatedManagers, tableOfModel } from './models.js';
import { relatedKey, SETTINGS } from './names.js';

const MANAGER = /^(objects|\w+_objects|_default_manager|_base_manager)$/;
const QUERIES_RELATED =
  /^(all|filter|exclude|order_by|create|exists|first|last|values_list|get_or_create|select_related)$/;
const SHORTCUT = /^(a?get_object_or_404|get_list_or_404)$/;

/** `User.objects`, or what may be a related manager: `order.items` in `order.items.all()`. */
function noteManager(file: PythonFile, attribute: Node): void {
  const name = lastName(attribute);
  const model = attribute.get('object');
  if (MANAGER.test(name) && isModelName(model)) noteModel(file, attribute, accessOfChain(attribute), model);
  else if (attribute.field === 'object' && QUERIES_RELATED.test(lastName(attribute.parent))) {
    const place = { from: file.from, line: attribute.line };
    noteTableBy(file.facts, place, { key: relatedKey(name) }, accessOfChain(attribute), true);
  }
}

function noteCall(file: PythonFile, call: Node): void {
  const name = lastName(call);
  const receiver = call.get('function')?.get('object');
  if (SHORTCUT.test(name) && !receiver && isModelName(argumentsOf(call)[0]))
    noteModel(file, call, 'read', argumentsOf(call)[0]);
  // `User.objects.filter(…).delete()` is already recorded at its manager.
  const writesRow = /^a?save$/.test(name) || (/^a?delete$/.test(name) && !modelOfChain(receiver));
  if (receiver && writesRow) noteModel(file, call, 'write', receiver);
}

function provideManagers(file: PythonFile, definition: Node): void {
  const table = definition.type === 'class_definition' ? symbolOf(file, definition)?.table : undefined;
  if (table) for (const manager of relatedManagers(definition)) file.facts.provides.push([relatedKey(manager), table]);
}

/** A module in a string counts as used whole, with each view that it imports. Of a URLconf, Django takes only the patterns. */
function dropUrlconfStrings({ facts }: PythonFile): void {
  const isUrlconf = ({ from, target }: ReferenceFact): boolean =>
    target[0] === 'either' && (from === 'ROOT_URLCONF' || /urls["._]/.test(JSON.stringify(target)));
  facts.references = facts.references.filter((reference) => !isUrlconf(reference));
}

export const hooks: PythonHooks = {
  attribute: noteManager,
  call: noteCall,
  definition: provideManagers,
  definedTable: ({ path }, node) => (node.type === 'class_definition' ? tableOfModel(path, node) : undefined),
  valueOfCall: (file, call) =>
    /^a?get_object_or_404$/.test(lastName(call)) ? rowOf(file, argumentsOf(call)[0]) : resultOfChain(file, call),
  finish(file) {
    const { symbols, facts } = file;
    if (symbols.has('ROOT_URLCONF')) facts.provides.push([SETTINGS, '']);
    if (symbols.has('ROOT_URLCONF') || symbols.has('urlpatterns')) dropUrlconfStrings(file);
  },
};
