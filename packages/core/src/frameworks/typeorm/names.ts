// The names that TypeORM gives to what has none, by default and under `typeorm-naming-strategies`.

import type { FrameworkFile } from '../../model/framework-file.js';
import { snakeCase } from '../source-text/names.js';

export const TOPIC = 'typeorm';
/** With Nest's module and the forks. */
export const TYPEORM = /(^|\/)typeorm(\/|$)/;

export const MIGRATION_METHODS: readonly string[] = `createTable dropTable renameTable clearTable addColumn addColumns
  changeColumn renameColumn dropColumn dropColumns createForeignKey createForeignKeys dropForeignKey dropForeignKeys
  createIndex createIndices dropIndex dropIndices createPrimaryKey dropPrimaryKey createUniqueConstraint
  createUniqueConstraints dropUniqueConstraint createCheckConstraint dropCheckConstraint`.split(/\s+/);

const isSnaked = (file: FrameworkFile): boolean => file.dependsOn('typeorm-naming-strategies');
const titled = (name: string): string => name.charAt(0).toUpperCase() + name.slice(1);

export const columnOf = (file: FrameworkFile, field: string): string => (isSnaked(file) ? snakeCase(field) : field);

export const keyColumnOf = (file: FrameworkFile, relation: string, referenced: string): string =>
  columnOf(file, relation + titled(referenced));

export const embeddedColumnOf = (file: FrameworkFile, prefix: string, column: string): string =>
  !prefix ? column : isSnaked(file) ? `${snakeCase(prefix)}_${column}` : prefix + titled(column.toLowerCase());

export const joinTableOf = (owner: string, relation: string, other: string): string =>
  snakeCase(`${owner}_${relation}_${other}`);
