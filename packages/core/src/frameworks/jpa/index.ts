import type { Call, FrameworkFile } from '../../model/framework-file.js';
import type { Receiver } from '../../model/handovers.js';
import { getOrCreate } from '../../support/collections.js';
import { lastWord } from '../../support/names.js';
import type { Framework } from '../framework.js';
import { readEntity } from './entities.js';
import { readManagerCall, readSetter, STORES } from './manager.js';
import { isMapped } from './mapping.js';
import { anyFileSays } from './naming.js';
import { type JavaType, outlineOf } from './outline.js';
import { readRepository, readRepositoryCall, SAVES } from './repositories.js';
import { holderOf } from './types.js';

const PACKAGES = /^((jakarta|javax)\.persistence|org\.hibernate|org\.springframework\.data\.(jpa|repository))\b/;
const UNREAD = /^(com\.querydsl|io\.quarkus\.hibernate\.\w+\.panache)\b/;
/** They describe a mapping, a query or a rule for a value. */
const DESCRIBING =
  /^((jakarta|javax)\.(persistence|validation\.constraints)|org\.hibernate\.(annotations|validator\.constraints)|org\.springframework\.(data\.(jpa\.repository|repository\.query|annotation)|format\.annotation))$/;
/** The same, by the names that they have after a wildcard import. */
const DESCRIBING_NAMES =
  /^(Entity|Table|MappedSuperclass|Embeddable|Embedded(Id)?|Id|GeneratedValue|Column|Join(Columns?|Table)|(One|Many)To(One|Many)|Enumerated|Temporal|Lob|Basic|Version|Transient|OrderBy|Inheritance|ElementCollection|CollectionTable|(Pre|Post)(Persist|Update|Remove|Load)|PersistenceContext)$/;

function isInert({ kind, module, name }: Receiver): boolean {
  if (kind !== 'decorator' || lastWord(name) === 'Converter') return false;
  return DESCRIBING.test(module) || (module === 'global' && DESCRIBING_NAMES.test(name));
}

function readCalls(file: FrameworkFile): void {
  const within = ({ from }: Call): JavaType | undefined => holderOf(file, { path: file.path, symbol: from });
  const saved = new Map<string, Set<JavaType>>();
  for (const call of file.calls) {
    const entity =
      readRepositoryCall(file, call, () => within(call)) ?? readManagerCall(file, call, () => within(call));
    if (entity && (SAVES.test(call.name) || STORES.test(call.name)))
      getOrCreate(saved, call.from, () => new Set()).add(entity);
  }
  if (saved.size === 0 && !file.decorators.some(({ name }) => name === 'Transactional')) return;
  for (const call of file.calls)
    if (/^set[A-Z]/.test(call.name)) readSetter(file, call, within(call), saved.get(call.from));
}

function read(file: FrameworkFile): void {
  const isImported = file.imports.some(({ specifier }) => PACKAGES.test(specifier));
  if (!isImported && !anyFileSays(file.workspace, /jpa|hibernate|persistence/)) return;
  const unread = file.imports.find(({ specifier }) => UNREAD.test(specifier));
  if (unread) {
    const reason = `uses ${UNREAD.exec(unread.specifier)?.[0]}, whose table accesses are not read`;
    file.unknown({ code: 'unread_orm', line: unread.line, reason, scope: 'tables' });
  }
  const interfaces = new Set(file.symbols.filter(({ kind }) => kind === 'interface').map(({ name }) => name));
  for (const type of isImported || interfaces.size > 0 ? outlineOf(file, file.path).types.values() : []) {
    if (interfaces.has(type.symbol)) readRepository(file, type);
    else if (isImported && isMapped(type)) readEntity(file, type);
  }
  readCalls(file);
}

export const jpa: Framework = {
  name: 'JPA',
  readsData:
    'Entities with their relations and cascades, named as Spring Boot or Hibernate does. Spring Data repositories, JPQL, `EntityManager`, and setters on a managed entity.',
  languages: ['Java', 'Kotlin'],
  read,
  isInert,
};
