// Columns that no code names. They hold data, and other programs may read them, so none is ever certain.

import { type Column, definersOf, modelsIn, presentColumns } from '../../index/columns.js';
import { Edge, Flag, NodeKind } from '../../model/edges.js';
import { writtenName } from '../../model/fields.js';
import { columnName, plainSpelling } from '../../model/schema.js';
import { isMigrationPath } from '../../model/tables.js';
import { fieldsOf } from '../data/column-users.js';
import { wordsOf } from '../data/spellings.js';
import { isAside } from '../openings/usage.js';
import { isInert } from '../tests/governed.js';
import { type Finding, possible, type Survey, tested } from './survey.js';

/** An ORM or the database fills and follows these: keys, stamps and versions. */
const MANAGED = /^(id|uuid|(lock)?version|(created|updated|deleted|modified)(at|on)?)$/;
const IS_KEY = /(_id|[a-z]Id|[a-z]ID)$/;
const IS_RELATION = /ForeignKey|ManyTo|OneTo|[pP]rimary_?[kK]ey|PRIMARY KEY|REFERENCES|@[iI]d\b/;

function spellingsOf(name: string): string[] {
  const words = wordsOf(name).map((word) => word.toLowerCase());
  const pascal = words.map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join('');
  const snake = words.join('_');
  return [
    name,
    snake,
    snake.toUpperCase(),
    pascal,
    pascal.charAt(0).toLowerCase() + pascal.slice(1),
    `get${pascal}`,
    `set${pascal}`,
    `is${pascal}`,
  ];
}

function judgeColumn({ snapshot, texts, isTest }: Survey, column: Column): Finding | undefined {
  const graph = snapshot.graph();
  const { node, name, table } = column;
  if (node === undefined || MANAGED.test(plainSpelling(name)) || IS_KEY.test(name)) return undefined;
  const pathOf = (edge: number): string => snapshot.file(graph.fileOf(graph.from(edge))).path;
  const edges = [...graph.incoming.of(node)];
  const defines = (edge: number): boolean =>
    graph.kind(edge) === Edge.references || (graph.bits(edge) & Flag.structural) !== 0;
  const isAccess = (edge: number): boolean => !defines(edge) && !isMigrationPath(pathOf(edge)) && !isTest(pathOf(edge));
  if (edges.some((edge) => graph.kind(edge) === Edge.constrains || isAccess(edge))) return undefined;
  const definition = definersOf(snapshot, column)[0] ?? edges.find(defines);
  if (definition === undefined || isAside(snapshot, pathOf(definition))) return undefined;
  // A model that lacks the column, or a table that was renamed, leaves only the migration, and that has to stay.
  if (isMigrationPath(pathOf(definition)) && modelsIn(snapshot).size > 0) return undefined;
  const [path, line] = [pathOf(definition), graph.line(definition)];
  const fields = fieldsOf(snapshot, column).flatMap((id) => snapshot.symbols.byId(id) ?? []);
  const last = Math.max(line, ...fields.filter((field) => field.path === path).map(({ endLine }) => endLine));
  if (
    IS_RELATION.test(
      texts
        .linesOf(path)
        .slice(line - 1, last)
        .join('\n'),
    )
  )
    return undefined;
  const tests = new Set<string>();
  const names = [name, ...fields.map((field) => writtenName(field.name))];
  const spellings = [...new Set(names.flatMap(spellingsOf))];
  // The tables of an installed package are declared by a setting that names none of their columns.
  if (!spellings.some((spelling) => texts.filesWith(spelling).includes(path))) return undefined;
  for (const spelling of spellings) {
    for (const file of texts.filesWith(spelling)) {
      if (isMigrationPath(file) || isInert(file)) continue;
      const isDeclaration = (at: number): boolean =>
        (file === path && line <= at && at <= last) ||
        edges.some((edge) => defines(edge) && pathOf(edge) === file && graph.line(edge) === at);
      const lines = texts.linesWith(file, spelling).filter((one) => !isDeclaration(one.line));
      // A schema in SQL is one statement of many lines, of which the first to have the name declares it.
      if (lines.length <= (file === path && file.endsWith('.sql') ? 1 : 0)) continue;
      if (!isTest(file)) return undefined;
      tests.add(file);
    }
  }
  const verdict = tests.size > 0 ? tested(tests) : possible('no query or code names it');
  return { path, line, endLine: last, symbol: columnName(snapshot.nameOf(table), name), kind: 'column', ...verdict };
}

export function judgeColumns(survey: Survey): Finding[] {
  const { snapshot } = survey;
  const tables = [...snapshot.namedNodes(NodeKind.table).values()];
  return tables.flatMap((table) => presentColumns(snapshot, table)).flatMap((one) => judgeColumn(survey, one) ?? []);
}
