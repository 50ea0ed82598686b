// The ORMs that have no plug-in. Their use is listed under unknowns, so that no table seems to have no users.

import type { FrameworkFile } from '../../model/framework-file.js';
import type { Framework } from '../framework.js';

/** By language: the specifiers of each ORM, and its name where the matched text is not that. */
const ORMS: Record<string, [specifier: RegExp, name?: string][]> = {
  TypeScript: [
    [/^@mikro-orm\//, 'MikroORM'],
    [/^@typegoose\/typegoose$/, 'Typegoose'],
    [/^mongodb$/, 'MongoDB'],
    [/^objection$/, 'Objection'],
    [/^bookshelf$/, 'Bookshelf'],
    [/^@(?:adonisjs\/lucid|ioc:Adonis\/Lucid)/, 'Lucid'],
    [/^waterline$/, 'Waterline'],
    [/^zapatos(?:\/|$)/, 'Zapatos'],
    [/^orchid-orm$/, 'Orchid ORM'],
  ],
  Python: [[/^(peewee|tortoise|pony|ormar|piccolo|sqlobject)\b/]],
  Go: [[/^(entgo\.io\/ent|xorm\.io\/xorm|github\.com\/(uptrace\/bun|Masterminds\/squirrel))$/]],
  'C#': [
    [
      /^(NHibernate|LinqToDB|MongoDB\.Driver|Marten|SqlSugar|RepoDb|FreeSql|NPoco|PetaPoco|ServiceStack\.OrmLite|Dapper\.Contrib|System\.Data\.Entity|FluentMigrator)\b/,
    ],
  ],
  Java: [[/^org\.jooq\b/]],
  Kotlin: [[/^(org\.(jooq|ktorm|jetbrains\.exposed|komapper)|androidx\.room|(app\.cash|com\.squareup)\.sqldelight)\b/]],
};

function read({ language, imports, unknown }: FrameworkFile): void {
  const noted = new Set<string>();
  for (const { specifier, line } of imports) {
    for (const [pattern, name] of ORMS[language] ?? []) {
      const [matched] = pattern.exec(specifier) ?? [];
      const orm = matched && (name ?? matched);
      if (!orm || noted.has(orm)) continue;
      noted.add(orm);
      unknown({ code: 'unread_orm', line, reason: `uses ${orm}, whose table accesses are not read`, scope: 'tables' });
    }
  }
}

export const unreadOrms: Framework = { name: 'Other ORMs', languages: Object.keys(ORMS), read };
