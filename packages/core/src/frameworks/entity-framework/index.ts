import { allProjects } from '../../languages/csharp/projects.js';
import type { FrameworkFile } from '../../model/framework-file.js';
import { lastWord } from '../../support/names.js';
import type { Framework } from '../framework.js';
import { readConfiguration } from './configuration.js';
import { readEntities } from './entities.js';
import { readMigration } from './migrations.js';
import { readQueries } from './queries.js';

/** An entity may stand in a project that knows nothing of the package, so any project's use of it counts. */
const listsPackage = ({ workspace }: FrameworkFile, name: string): boolean =>
  workspace.memo(`nuget ${name}`, () =>
    allProjects(workspace).some(({ packages }) => packages.some((one) => one.includes(name))),
  );

/** These take an entity or a lambda only to describe a model or a query. */
const DESCRIBES = /^(ModelBuilder|EntityTypeBuilder|MigrationBuilder|DbSet)\b/;
const ANNOTATION =
  /^(Table|Column|Key|ForeignKey|NotMapped|Index|Owned|Keyless|PrimaryKey|InverseProperty|DatabaseGenerated|Precision)$/;

export const entityFramework: Framework = {
  name: 'Entity Framework Core',
  readsData:
    '`DbSet`s, entities with their attributes and fluent configuration, owned types, navigations, LINQ queries, `SaveChanges`, migrations.',
  languages: ['C#'],
  read(file) {
    const isImported = file.imports.some(({ specifier }) => specifier.startsWith('Microsoft.EntityFrameworkCore'));
    if (!isImported && !listsPackage(file, 'EntityFrameworkCore')) return;
    const isUnderscored = listsPackage(file, 'EFCore.NamingConventions');
    readEntities(file, isUnderscored);
    readConfiguration(file, isUnderscored);
    readQueries(file);
    readMigration(file);
  },
  isInert: ({ kind, name }) =>
    kind === 'decorator' ? ANNOTATION.test(lastWord(name)) : kind === 'argument' && DESCRIBES.test(name),
};
