import type { CallOptions } from './calls.js';
import type { EmbeddingStatus } from './embedding.js';
import type { SymbolKind } from './impact.js';
import type { Checkpoint } from './journal.js';
import type { MemoryItem } from './notes.js';

export interface SearchStatus {
  embedding: EmbeddingStatus;
  /** How many expansions ranking has to learn from. */
  expansions: number;
}

export interface SearchMethods {
  /** The code for a question, an identifier or a whole report, best first, with the memories anchored to it. */
  search(query: string, options?: SearchOptions): Promise<SearchAnswer>;
  /** What to know before a task: its code, the memories on it, and the last checkpoint. "Continue" gives that checkpoint's code. */
  startTask(task: string, options?: SearchOptions): Promise<TaskBrief>;
  /** Every line of the indexed files that has exactly this name or phrase. It is never found inside a longer word. */
  occurrences(text: string, options?: OccurrenceOptions): Promise<Occurrence[]>;
  /** The files one step from this one in the graph, which `currentFile` lifts most. */
  nearbyFiles(file: string, call?: CallOptions): Promise<NearbyFiles>;
  /** A result's whole declaration as it is now. Later searches rank it higher. */
  expandChunk(id: string, options?: ExpandOptions): Promise<CodeChunk>;
  /** Gives every chunk its model vector now, which searches otherwise do bit by bit. `local` has nothing to do. */
  embed(call?: CallOptions): Promise<EmbeddingStatus>;
  /** It asks a model for one fixed sentence, and sends no code. */
  searchStatus(call?: CallOptions): Promise<SearchStatus>;
}

export interface Occurrence {
  path: string;
  line: number;
  /** The line, cut if it is long, and without secrets. */
  source: string;
  /** Its file's header says that a program wrote it. */
  isGenerated?: boolean;
}

export interface OccurrenceOptions extends Pick<SearchOptions, 'path' | keyof CallOptions> {
  ignoreCase?: boolean;
}

export interface SearchOptions extends CallOptions {
  /** The default is 10, the most 200. */
  limit?: number;
  /** The file being worked on. Code near it in the graph ranks higher. */
  currentFile?: string;
  /** Search only this file or folder. */
  path?: string;
  /** Ids to leave out, such as those already seen. Later results take their places. */
  exclude?: readonly string[];
  /** Give each result its score in parts. */
  explain?: boolean;
}

export interface ExpandOptions extends CallOptions {
  /** The query that found the chunk. Like queries will rank it higher. */
  query?: string;
}

export interface SearchAnswer extends FoundCode {
  /** Those anchored to the results, in the results' order. */
  memories: MemoryItem[];
}

export interface TaskBrief extends SearchAnswer {
  /** Those that the task's words recall, and those anchored to the results. What is both comes first. */
  memories: MemoryItem[];
  checkpoint: Checkpoint | null;
}

export interface CodeChunk {
  /** `path#Symbol`, or for other lines `path#…~mark`. It survives edits elsewhere in the file. */
  id: string;
  path: string;
  startLine: number;
  endLine: number;
  /** The symbol or heading that the lines belong to. */
  symbol: string | null;
  kind: ChunkKind;
  /** Whether the symbol or section has lines beyond these. `path#symbol` expands to all of them. */
  isPart: boolean;
  text: string;
}

export interface CodeLine {
  line: number;
  text: string;
}

export interface SearchResult extends CodeChunk {
  /** About 1 for the best chunk when it has all of the query. */
  score: number;
  /** The line of the declaration or heading, when that is in the chunk. */
  signatureLine: number | null;
  /** For the head of a class or the like, the line that declares each member further down. */
  members: CodeLine[];
  /** The lines with the query's words, most telling first. */
  matchLines: number[];
  /** Present when `explain` is set. */
  parts?: ScoreParts;
}

export interface FoundCode {
  query: string;
  results: SearchResult[];
  /** How many chunks match at all. */
  total: number;
  /** The file that nearness was measured from. */
  currentFile: string | null;
  /** Words of the query that occur nowhere in the index. Empty for a report. */
  unmatched: string[];
  /** Anything that limits this answer, such as a backend that is down. */
  notices: string[];
}

/** A symbol's kind, `section` for Markdown, or `text` for lines that belong to neither. */
export type ChunkKind = SymbolKind | 'section' | 'text';

/** A score is the sum of the four parts, times `sameFile`. */
export interface ScoreParts {
  relevance: number;
  proximity: number;
  recency: number;
  expansions: number;
  /** Below 1 when better results come from the same file. */
  sameFile: number;
  /** What `relevance` is the sum of. */
  signals: Signals;
  /** The factor, already in the parts, that marks down tests, examples, data and the like. */
  standing: number;
}

/** What each signal adds to a chunk's relevance. A search gives them all; a result that you make may leave out the optional ones. */
export type Signals = {
  /** BM25 of the chunk. */
  text: number;
  /** BM25 of the whole file. */
  fileText: number;
  /** The file has several good chunks. */
  hits: number;
  /** The query's words in the name that the chunk declares. */
  symbolName: number;
  /** The chunk declares an identifier that the query spells out, or serves one of its URLs. */
  definition: number;
  /** The chunk has the whole query, or a message or a line that it quotes, word after word. */
  phrase: number;
  fileName: number;
  folder: number;
  /** How many other files use the file. */
  usage: number;
  /** A long file is more often where the work is done. */
  size: number;
  /** How near a model finds the chunk to the query. */
  meaning: number;
  /** The same for the file's nearest chunks together. */
  fileMeaning: number;
  /** A frame of the query's stack trace is here. The innermost counts most. */
  frame?: number;
  /** The query names the file's path or module. */
  mention?: number;
  /** Code that the query points at uses this, within two steps. */
  graph?: number;
  /** It has the translation key of words that the query quotes from the screen. */
  screen?: number;
  /** Tests that read like the query use the file, or are named after it. */
  tests?: number;
  /** Commits whose subjects read like the query changed the file. */
  history?: number;
  /** The file changes often. */
  churn?: number;
};

export interface NearbyFiles {
  path: string;
  uses: string[];
  usedBy: string[];
}
