// Answers as drawings.
import type { Blast, ChangedFile, Diff, GraphExport } from '@cograph/core';
import { type Arrow, type Drawing, fit, type Limits, type Shape } from './drawing.js';
import { dot, mermaid } from './syntax.js';

export type DiagramFormat = 'mermaid' | 'dot';

export interface DiagramOptions {
  /** Every file, however many. DOT always has them all. */
  all?: boolean;
}

/** Readable, and well within Mermaid's own limits of 500 edges and 50,000 characters. */
const MERMAID_LIMITS: Limits = { shapes: 50, arrows: 90 };
const NO_LIMITS: Limits = { shapes: Number.POSITIVE_INFINITY, arrows: Number.POSITIVE_INFINITY };
const MAX_SYMBOLS = 2;

/** No path holds a NUL. */
const tableId = (name: string): string => `\0${name}`;
const tableShape = (name: string): Shape => ({ id: tableId(name), kind: 'table', name });

function changedShape({ path, status, symbols }: ChangedFile): Shape {
  const named = symbols.slice(0, MAX_SYMBOLS).join(', ') + (symbols.length > MAX_SYMBOLS ? ', …' : '');
  return { id: path, kind: 'target', name: path, caption: status === 'modified' ? named : status };
}

export function impactDrawing(impact: Blast | Diff): Drawing {
  const { dependents, tables } = impact;
  const changed = 'changed' in impact ? impact.changed.filter(({ cosmetic }) => !cosmetic) : [];
  const ownTable = tables.find(({ relation }) => relation === 'is');
  const targets: Shape[] =
    'target' in impact
      ? [{ id: ownTable ? tableId(ownTable.name) : impact.target, kind: 'target', name: impact.target }]
      : changed.map(changedShape);
  const files = dependents.map(({ path, isTest }): Shape => ({ id: path, kind: isTest ? 'test' : 'file', name: path }));
  const ids = new Map([
    ...changed.map(({ path, oldPath = path }) => [oldPath, path] as const),
    ...[...targets, ...files].map(({ id }) => [id, id] as const),
  ]);
  const idOf = (path: string): string => ids.get(path) ?? (targets.length === 1 ? (targets[0] as Shape).id : '');
  const touched = tables.filter((table) => table !== ownTable);
  const arrows = [
    ...dependents.map(
      ({ path, step, typeOnly, confidence }): Arrow => ({
        from: path,
        to: idOf(step.toPath),
        weak: typeOnly || confidence === 'possible',
      }),
    ),
    ...touched.map(
      ({ name, chain, relation, confidence }): Arrow => ({
        from: (targets.find(({ id }) => `${chain[0]}#`.startsWith(`${id}#`)) ?? { id: idOf('') }).id,
        to: tableId(name),
        weak: confidence === 'possible',
        label: relation,
      }),
    ),
  ];
  return { direction: 'RL', shapes: [...targets, ...files, ...touched.map(({ name }) => tableShape(name))], arrows };
}

function graphDrawing({ files, imports, tables }: GraphExport): Drawing {
  return {
    direction: 'LR',
    shapes: [
      ...files.map((path): Shape => ({ id: path, kind: 'file', name: path })),
      ...[...new Set(tables.map(({ table }) => table))].map(tableShape),
    ],
    arrows: [
      ...imports.map(({ from, to, typeOnly }) => ({ from, to, weak: typeOnly })),
      ...tables.map(({ path, table, access }) => ({
        from: path,
        to: tableId(table),
        weak: false,
        label: `${access}s`,
      })),
    ],
  };
}

function write(drawing: Drawing, format: DiagramFormat, { all }: DiagramOptions): string {
  return format === 'dot' ? dot(fit(drawing, NO_LIMITS)) : mermaid(fit(drawing, all ? NO_LIMITS : MERMAID_LIMITS));
}

/** The target or the changed files, each dependent with the step that reaches it, and the tables. */
export function impactDiagram(impact: Blast | Diff, format: DiagramFormat, options: DiagramOptions = {}): string {
  return write(impactDrawing(impact), format, options);
}

/** Files, their imports and the tables that they touch. */
export function graphDiagram(graph: GraphExport, format: DiagramFormat, options: DiagramOptions = {}): string {
  return write(graphDrawing(graph), format, options);
}
