// Modules, blocks and the items in them. An item is seen by all of its module or block, wherever it stands.
import { type Expr, UNKNOWN } from '../../model/expr.js';
import { type SymbolFact, shortName } from '../../model/facts.js';
import type { MemberKey } from '../../model/members.js';
import { keyText, WILDCARD_IMPORTS } from '../../model/members.js';
import { getOrCreate } from '../../support/collections.js';
import { eitherOf, entryOf, positionKey } from '../expr-maker.js';
import { asField } from '../tree-sitter/fields.js';
import { qualify } from '../tree-sitter/file.js';
import type { Node } from '../tree-sitter/node.js';
import { inBlock, Scope } from '../tree-sitter/scope.js';
import { addExtension, addImport, asOwner, named, objectOf, refer, unwritten, within } from '../tree-sitter/walk.js';
import { readAttributes } from './attributes.js';
import { bindParameters, visit } from './code.js';
import { attributedItems, ITEM_KINDS, implementedName } from './declarations.js';
import type { Item } from './imports.js';
import { bindUses, readModuleFile, recordUses, type Use, usesIn } from './imports.js';
import { itemsOf } from './macros.js';
import { fieldKey, moduleKey, pathChain, type RustFile, segmentsOf } from './paths.js';
import { extensionKey, macroKey, traitMethodKey } from './resolve.js';
import { scanTokens } from './tokens.js';
import { bindTypeParameters, instanceOf, readPath, readType } from './types.js';

const DATA_TYPE = /^(struct|union|enum)_/;

function readFields(file: RustFile, list: Node | undefined): Item[] {
  if (list?.type === 'ordered_field_declaration_list')
    return list.all('type').map((type, at) => [positionKey(at), readType(file, type)]);
  const fields = list?.children.filter(({ type }) => type === 'field_declaration') ?? [];
  return fields.map((field) => [
    fieldKey(field.get('name')?.text ?? ''),
    asField(file, field, () => readType(file, field.get('type'))),
  ]);
}

function readVariants(file: RustFile, list: Node | undefined, self: Expr): Expr {
  const variants = list?.children.filter(({ type }) => type === 'enum_variant') ?? [];
  const entries = variants.map((variant): [string, Expr] => {
    visit(file, variant.get('value'));
    const fields = readFields(file, variant.get('body'));
    const isCalled = fields[0]?.[0].namespace === 'position';
    return [
      variant.get('name')?.text ?? '',
      isCalled ? file.make('function', self, ...fields.map(([, type]) => type)) : self,
    ];
  });
  return objectOf(file, entries);
}

function bindSelf(file: RustFile, type: Expr, instance: Expr): void {
  file.scope.bind('Self', named(type));
  file.scope.bind('self', unwritten(instance));
}

/** `impl From<Exit> for i32` runs where an `Exit` is converted, as in `exit.into()`, and no use of `i32` shows that. */
function tieToTypeArguments(file: RustFile, trait: Node | undefined, members: readonly SymbolFact[]): void {
  for (const argument of trait?.get('type_arguments')?.children ?? []) {
    const segments = segmentsOf(argument);
    const [owner, key] = [pathChain(file, segments).value, extensionKey(segments.at(-1) ?? '')];
    for (const { name } of members) addExtension(file, { name, owner, members: [] }, { owner: key });
  }
}

function readImpl(file: RustFile, node: Node, attributes: Node[]): void {
  const [type, traitNode] = [node.get('type'), node.get('trait')];
  const short = implementedName(type);
  const name = qualify(file.modules.at(-1), short);
  const attributed = [...attributedItems(node.get('body'))];
  const items = attributed.map(([item]) => item);
  const members = items.flatMap((item) => file.owners.get(item) ?? []);
  const speakers =
    members.length > 0 ? members.map((member) => member.name) : [file.symbols.has(name) ? name : file.from];
  // What the `impl` line names, each of its members depends on.
  for (const from of new Set(speakers)) {
    within(file, { from }, () => {
      bindTypeParameters(file, node);
      bindSelf(file, pathChain(file, segmentsOf(type)).value, readType(file, type));
      readType(file, traitNode);
      readAttributes(file, attributes);
    });
  }
  const owner = pathChain(file, segmentsOf(type)).value;
  const trait = traitNode && pathChain(file, segmentsOf(traitNode));
  if (trait && file.symbols.has(name)) within(file, { from: name }, () => refer(file, 'implements', trait, node));
  if (file.from === (file.modules.at(-1) ?? '')) {
    const keys = { owner: extensionKey(short), trait: trait && extensionKey(segmentsOf(traitNode).at(-1) ?? '') };
    addExtension(file, { name, owner, trait: trait?.value, members: trait ? members.map(shortName) : [] }, keys);
    const target =
      segmentsOf(traitNode).at(-1) === 'Deref' ? items.find((item) => item.type === 'type_item') : undefined;
    if (target)
      addExtension(
        file,
        { name, owner, trait: pathChain(file, segmentsOf(target.get('type'))).value, members: [] },
        { owner: keys.owner },
      );
    if (file.symbols.get(name)?.kind === 'extension') tieToTypeArguments(file, traitNode, members);
  }
  for (const [item, above] of attributed) readItem(file, item, above);
}

function readTrait(file: RustFile, node: Node, self: Expr): Expr[] {
  bindSelf(file, self, instanceOf(file, self));
  for (const [item, attributes] of attributedItems(node.get('body'))) {
    readItem(file, item, attributes);
    for (const method of file.owners.get(item) ?? [])
      file.facts.provides.push([traitMethodKey(shortName(method)), method.name]);
  }
  return (node.get('bounds')?.children ?? [])
    .filter(({ type }) => type !== 'lifetime')
    .map((bound) => {
      const path = readPath(file, bound);
      refer(file, 'extends', path, bound);
      return path.value;
    });
}

/** Reads an item, and gives what other files can observe of it. */
function describe(file: RustFile, node: Node, symbol: SymbolFact | undefined): Partial<SymbolFact> {
  const self = symbol ? file.make('symbol', symbol.name) : UNKNOWN;
  const extensible = { extensionKey: extensionKey(node.get('name')?.text ?? '') };
  bindTypeParameters(file, node);
  if (DATA_TYPE.test(node.type)) bindSelf(file, self, UNKNOWN);
  switch (node.type) {
    case 'function_item':
    case 'function_signature_item': {
      bindParameters(file, node.get('parameters'));
      const signature = file.make('function', readType(file, node.get('return_type')));
      visit(file, node.get('body'));
      return { value: eitherOf(file.make, symbol?.value ? [symbol.value, signature] : [signature]) };
    }
    case 'struct_item':
    case 'union_item':
      return { ...extensible, type: objectOf(file, readFields(file, node.get('body'))) };
    case 'enum_item':
      return { ...extensible, value: readVariants(file, node.get('body'), instanceOf(file, self)) };
    case 'trait_item':
      return { ...extensible, bases: readTrait(file, node, self) };
    case 'type_item':
      return { type: readType(file, node.get('type')), value: pathChain(file, segmentsOf(node.get('type'))).value };
    case 'const_item':
    case 'static_item':
      visit(file, node.get('value'));
      return { value: readType(file, node.get('type')) };
    case 'mod_item':
      return node.get('body') ? { value: readInlineModule(file, node, symbol) } : {};
    case 'macro_definition':
      for (const rule of node.children) scanTokens(file, rule.get('right') ?? rule, (literal) => visit(file, literal));
      return {};
    default:
      return {};
  }
}

function readItem(file: RustFile, node: Node, attributes: Node[]): Expr {
  if (node.type === 'use_declaration' || node.type === 'extern_crate_declaration') return UNKNOWN;
  if (node.type === 'associated_type') return readType(file, node.get('bounds'));
  if (!ITEM_KINDS[node.type] && node.type !== 'impl_item') return visit(file, node);
  const readAs = (symbol: SymbolFact | undefined): void => {
    Object.assign(symbol ?? {}, describe(file, node, symbol));
    // Last, since an attribute may name `Self` or a parameter.
    const inner = node.get(DATA_TYPE.test(node.type) ? 'body' : 'parameters');
    readAttributes(file, [...attributes, inner]);
  };
  if (node.type === 'impl_item') inBlock(file, () => readImpl(file, node, attributes));
  else asOwner(file, node, (symbol) => inBlock(file, () => readAs(symbol)));
  return UNKNOWN;
}

function bindMacro(file: RustFile, name: string, value: Expr): void {
  file.macros.set(name, value);
  if (value === UNKNOWN || file.facts.exports.some(([key]) => key === `${name}!`)) return;
  file.facts.exports.push([`${name}!`, value]);
  file.facts.provides.push([macroKey(name), '']);
}

/** Items that `#[cfg]` chooses between share a name, which then stands for either. */
function bindItems(file: RustFile, items: readonly [Node, Node[]][]): Item[] {
  const options = new Map<string, { key: MemberKey; values: Expr[] }>();
  const add = (key: MemberKey, value: Expr): void => {
    getOrCreate(options, keyText(key), () => ({ key, values: [] })).values.push(value);
  };
  for (const [item, attributes] of items) {
    const name = item.get('name')?.text ?? '';
    const symbol = file.owners.get(item)?.[0];
    const value = symbol ? file.make('symbol', symbol.name) : UNKNOWN;
    if (item.type === 'macro_definition') bindMacro(file, name, value);
    else if (item.type === 'extern_crate_declaration') {
      const crate = name === 'self' ? 'crate' : name;
      addImport(file, crate, item.ofType('visibility_modifier') ? 'reexport' : 'static', item);
      add(moduleKey(item.get('alias')?.text ?? name), file.make('module', crate));
    } else if (item.type === 'mod_item') {
      for (const module of item.get('body') ? [value] : readModuleFile(file, item, attributes))
        add(moduleKey(name), module);
    } else if (ITEM_KINDS[item.type]) add({ name }, value);
  }
  const entries: Item[] = [...options.values()].map(({ key, values }) => [key, eitherOf(file.make, values)]);
  for (const [key, value] of entries) file.scope.bind(keyText(key), named(value));
  return entries;
}

interface Contents {
  entries: Item[];
  globs: Expr[];
  /** Of a block's last expression. */
  value: Expr;
}

function readItems(file: RustFile, block: Node | undefined): Contents {
  const items = [...attributedItems(block)];
  const uses: Use[] = items.flatMap(([item]) => usesIn(item));
  const outerGlobs = file.globs;
  const entries = bindUses(file, uses, bindItems(file, items));
  const globs = file.globs.slice(0, file.globs.length - outerGlobs.length);
  const value = items.map(([item, attributes]) => readItem(file, item, attributes)).at(-1) ?? UNKNOWN;
  recordUses(file, uses);
  file.globs = outerGlobs;
  return { entries, globs, value };
}

export const readBlock = (file: RustFile, block: Node): Expr => inBlock(file, () => readItems(file, block).value);

function readInlineModule(file: RustFile, node: Node, symbol: SymbolFact | undefined): Expr {
  const modules = symbol ? [...file.modules, symbol.name] : file.modules;
  const { entries, globs } = within(file, { modules, scope: new Scope(), globs: [] }, () =>
    readItems(file, node.get('body')),
  );
  return file.make('all', objectOf(file, entries), ...globs);
}

export function readFileModule(file: RustFile): void {
  const { entries, globs } = readItems(file, file.root);
  const offered = itemsOf(file.root).filter((item) => item.ofType('visibility_modifier'));
  const names = new Set(offered.flatMap((item) => item.get('name')?.text ?? usesIn(item).map(({ local }) => local)));
  const { facts, make } = file;
  for (const [key, value] of entries) {
    const isOffered = !key.namespace && names.has(key.name);
    facts.exports.push(entryOf(make, key, isOffered ? value : make('internal', value)));
  }
  if (globs.length > 0) facts.exports.push(entryOf(make, WILDCARD_IMPORTS, eitherOf(make, globs)));
}
