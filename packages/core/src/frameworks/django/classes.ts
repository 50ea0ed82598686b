// Classes that build on Django's, which calls their members for whoever uses the class.

import type { FrameworkFile } from '../../model/framework-file.js';
import type { Receiver } from '../../model/handovers.js';
import type { CodePlace } from '../../model/sites.js';
import { HOLE, memberOf, type SymbolRef } from '../../model/traced.js';
import { settingNode } from './names.js';
import { readModel } from './signals.js';
import { explainString, foreignBases, type OwnSymbol, placeOf, symbolIn } from './values.js';

const within = (modules: string): RegExp => new RegExp(`^(${modules.trim().split(/\s+/).join('|')})(\\.|$)`);

/** What these are given, and the classes that build on them, run only for code that names them. */
const PASSIVE =
  within(String.raw`django\.(db\.models|forms|views|http|shortcuts|template|core\.(exceptions|paginator|validators))
  django\.contrib\.(auth\.(decorators|forms|mixins|views|middleware|admin|models\.\w*Manager)|syndication|messages)
  django\.contrib\.admin\.(views\.decorators|display|action|\w*(ModelAdmin|Inline|Filter|AdminSite))
  rest_framework\.(serializers|fields|relations|views|viewsets|generics|mixins|decorators|response|exceptions)
  rest_framework\.(permissions|authentication|pagination|filters|throttling|parsers|renderers|validators)`);
/** These register what they decorate. */
const REGISTERS = /\.(Library|register_lookup)\b/;

const MODEL = /^django\.(db\.models\.(base\.)?Model|contrib\.auth\.\w+\.(Abstract\w+|PermissionsMixin))$/;
const QUERIES = /^django\..*(Manager|QuerySet)$/;
/** A model's and a manager's other methods are the project's own to call. */
const DATA_HOOK =
  /^(a?(save|delete|create|update|get|refresh_from_db)|save_base|(full_)?clean(_fields)?|validate_\w+|from_db|get_(absolute_url|queryset|by_natural_key)|natural_key|filter|all|bulk_\w+|__\w+__)$/;
/** These list members of a model, or of the class itself, by name. */
const NAME_LISTS = ['fields', 'list_display', 'readonly_fields', 'actions'];

export function isInert({ module, name }: Receiver): boolean {
  const dotted = `${module}.${name}`;
  return PASSIVE.test(dotted) && !REGISTERS.test(dotted);
}

export function useMembersNamed(file: FrameworkFile, place: CodePlace, names: string[]): void {
  for (const name of names.flatMap((path) => path.split('.')))
    if (/^\w+$/.test(name)) file.use(place, { family: 'Python', name });
}

function readNames(file: FrameworkFile, type: OwnSymbol): void {
  const lists = NAME_LISTS.flatMap((list) => file.texts(memberOf(symbolIn(file, type.name), list)));
  const names = lists.filter((name) => !name.includes(HOLE));
  useMembersNamed(file, placeOf(type), names);
  for (const name of names) explainString(file, name, type.startLine);
}

function runWithClass(file: FrameworkFile, type: OwnSymbol, isCalled: (name: string) => boolean): void {
  readNames(file, type);
  for (const member of file.symbols) {
    if (member.parent !== type.name) continue;
    if (member.kind !== 'method' || isCalled(member.name.slice(type.name.length + 1))) file.runsWithClass(member.name);
    if (member.kind === 'property') file.explainSymbol(member.name);
    if (member.kind === 'class') runWithClass(file, member, isCalled);
  }
}

/** A mixin has no base of Django's, so nothing in its own file says that Django calls it. */
function useMixins(file: FrameworkFile, type: OwnSymbol, isCalled: (name: string) => boolean): void {
  const isMixin = ({ path, symbol }: SymbolRef): boolean =>
    foreignBases(file, { path, symbol: symbol.slice(0, symbol.lastIndexOf('.')) }).length === 0;
  for (const [name, member] of file.members(symbolIn(file, type.name)))
    if (isCalled(name) && isMixin(member)) file.use(placeOf(type), member, { isPossible: true });
}

export function readClasses(file: FrameworkFile): void {
  for (const type of file.symbols) {
    if (type.kind !== 'class') continue;
    const bases = foreignBases(file, symbolIn(file, type.name));
    if (!bases.some((base) => PASSIVE.test(base) || MODEL.test(base) || base.endsWith('.MiddlewareMixin'))) continue;
    const isModel = bases.some((base) => MODEL.test(base));
    const isData = isModel || bases.some((base) => QUERIES.test(base));
    const isCalled = (name: string): boolean => !isData || DATA_HOOK.test(name);
    runWithClass(file, type, isCalled);
    useMixins(file, type, isCalled);
    if (isModel) readModel(file, type);
    if (bases.some((base) => /^rest_framework\.(views|viewsets|generics)\./.test(base)))
      file.consume(settingNode('REST_FRAMEWORK'), placeOf(type));
  }
}
