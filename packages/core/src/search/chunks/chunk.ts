import type { ChunkKind } from '../../api/types/search.js';
import { hash32 } from '../../support/hash.js';

/** Lines count from 1, and both ends are included. */
export interface LineRange {
  startLine: number;
  endLine: number;
}

/** A symbol or a section, with its comment and everything inside it. */
export interface Owner extends LineRange {
  name: string;
  kind: ChunkKind;
  /** The line of the declaration or heading. */
  headLine: number;
}

/** Neighbouring lines with one owner, or with none. */
export interface Run extends LineRange {
  owner?: Owner;
}

export interface Chunk extends Run {
  /** What follows `#` in its id. Unique in its file. */
  key: string;
}

export const chunkId = (path: string, { key }: Chunk): string => `${path}#${key}`;

export const holds = ({ startLine, endLine }: LineRange, line: number): boolean => startLine <= line && line <= endLine;

/** Whether this is the chunk in which its owner is declared. */
export const isHead = (chunk: Run): boolean => chunk.owner !== undefined && holds(chunk, chunk.owner.headLine);

export const linesIn = (lines: readonly string[], { startLine, endLine }: LineRange): string[] =>
  lines.slice(startLine - 1, endLine);

export const isBlank = (line: string | undefined): boolean => !line || !/\S/.test(line);

/** Names a line by its text, so that the name survives edits around it. */
export const lineMark = (line: string): string => (hash32(line.trim()) >>> 7).toString(36);
