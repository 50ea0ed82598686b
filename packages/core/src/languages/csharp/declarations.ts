// A file's symbols. Memory stores their names and fingerprints, so those of `KINDS` stay just as they are.
import type { SymbolFact } from '../../model/facts.js';
import { declareIn, type Kinds } from '../declarations/extract.js';
import { declareFields, type WrittenField } from '../tree-sitter/fields.js';
import { declareExtensions, type SourceFile, startFile } from '../tree-sitter/file.js';
import { fingerprintFile } from '../tree-sitter/fingerprints.js';
import { declareInlineHandlers } from '../tree-sitter/inline-handlers.js';
import type { Node } from '../tree-sitter/node.js';
import type { Parse, Parsed } from '../tree-sitter/parser.js';
import { findInlineHandlers } from './handlers.js';
import { PUBLIC_MEMBERS, type PublicMembers } from './public-members.js';
import { repaired } from './repair.js';
import {
  attributeName,
  attributesOf,
  declaratorsOf,
  declaresType,
  hasModifier,
  membersOf,
  parametersOf,
} from './syntax.js';

const KINDS: Kinds = {
  class_declaration: 'class',
  struct_declaration: 'class',
  record_declaration: 'class',
  interface_declaration: 'interface',
  enum_declaration: 'enum',
  delegate_declaration: 'type',
  method_declaration: 'function',
  constructor_declaration: 'function',
  local_function_statement: 'function',
  property_declaration: 'property',
};

function declared(path: string, parsed: Parsed): SourceFile {
  const file = startFile(path, parsed);
  declareIn(file, KINDS, file.root);
  declareExtensions(file);
  fingerprintFile(file);
  return file;
}

/** Memory knows a file by the tree of its text as it is written. A diff compares the repaired one. */
function keepFingerprints({ facts, symbols }: SourceFile, written: SourceFile): void {
  facts.fingerprint = written.facts.fingerprint;
  for (const stored of written.facts.symbols) {
    const symbol = symbols.get(stored.name);
    if (symbol) {
      symbol.ownFingerprint ??= symbol.fingerprint;
      [symbol.fingerprint, symbol.tokens] = [stored.fingerprint, stored.tokens];
    } else {
      // Only the misreading has it, so no code names it.
      const misread = { ...stored, implicit: true };
      symbols.set(stored.name, misread);
      facts.symbols.push(misread);
    }
  }
}

function fieldNames(member: Node): string[] {
  const isNamed = member.type === 'enum_member_declaration' || member.type === 'event_declaration';
  const named = isNamed ? [member] : member.type.endsWith('field_declaration') ? declaratorsOf(member) : [];
  return named.flatMap((node) => node.get('name')?.text ?? []);
}

/** A record's parameters, events and an enum's members are fields too. */
function findFields({ owners, symbols }: SourceFile): WrittenField[] {
  return [...owners].flatMap(([type, [owner]]) => {
    if (!owner || !declaresType(type.type)) return [];
    const positional = type.type === 'record_declaration' ? parametersOf(type) : [];
    return [
      ...positional.map(({ name, node }) => ({ owner, name, nodes: [node] })),
      ...membersOf(type.get('body')).flatMap((node) =>
        fieldNames(node).map((name) => ({ owner, name, nodes: [node] })),
      ),
    ].filter(({ name }) => !symbols.has(`${owner.name}.${name}`));
  });
}

/** The compiler and the runtime call these on any object. */
const PLATFORM_HOOK =
  /^(ToString|Equals|GetHashCode|CompareTo|Dispose(Async)?|Get(Async)?Enumerator|GetAwaiter|Deconstruct)$/;
const COMPILER_ATTRIBUTE =
  /^(Obsolete|MethodImpl|\w*SuppressMessage|Conditional|Pure|Debugger\w+|(Un)?[sS]upportedOSPlatform|\w*Null\w*|DoesNotReturn|ExcludeFromCodeCoverage|Generated\w+|LoggerMessage|(Dll|Library)Import|NonAction)$/;

function markRuns(node: Node, symbol: SymbolFact): void {
  if (node.type === 'property_declaration') {
    const isAutomatic = node.get('accessors')?.children.every((accessor) => !accessor.get('body'));
    if (isAutomatic) symbol.isField = true;
    if (isAutomatic || node.ofType('=')) symbol.implicit = true;
  } else if (node.type === 'constructor_declaration') symbol.implicit = true;
  else if (node.type === 'method_declaration') {
    // Any other attribute hands the method to a framework, which calls it unseen.
    const isMarked = attributesOf(node).some((attribute) => !COMPILER_ATTRIBUTE.test(attributeName(attribute)));
    if (isMarked || PLATFORM_HOOK.test(node.get('name')?.text ?? '')) symbol.implicit = true;
  }
}

function publicMembersOf({ owners, fields }: SourceFile): PublicMembers {
  const members: PublicMembers = {};
  for (const [node, [symbol]] of [...owners, ...fields]) {
    const isPublic = hasModifier(node, 'public') && !hasModifier(node, 'static');
    const hasSetter = membersOf(node.get('accessors')).some((one) => one.ofType('set') ?? one.ofType('init'));
    if (!symbol) continue;
    if (node.type === 'parameter') members[symbol.name] = 'settable';
    else if (isPublic && node.type === 'method_declaration') members[symbol.name] = 'method';
    else if (isPublic && node.type === 'property_declaration')
      members[symbol.name] = hasSetter ? 'settable' : 'property';
  }
  return members;
}

export function declareFile(parse: Parse, path: string, text: string): SourceFile {
  const written = parse(text);
  const parsed = repaired(parse, text, written);
  const file = declared(path, parsed);
  declareInlineHandlers(file, findInlineHandlers(file.root));
  declareFields(file, findFields(file));
  for (const [node, symbols] of file.owners) for (const symbol of symbols) markRuns(node, symbol);
  file.facts.notes = { [PUBLIC_MEMBERS]: publicMembersOf(file) };
  if (parsed !== written) keepFingerprints(file, declared(path, written));
  return file;
}
