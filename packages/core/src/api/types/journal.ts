import type { CallOptions } from './calls.js';
import type { ObservationInput } from './knowledge.js';
import type { Anchor, MemoryItem } from './notes.js';

export interface Checkpoint {
  id: string;
  summary: string;
  openTasks: string[];
  createdAt: string;
}

export interface SessionRecord {
  topic: string;
  decisions?: string[];
  bugs?: string[];
  /** The session, its decisions and its bugs are all anchored to these. */
  relatedPaths?: string[];
}

export interface RecordedSession {
  id: string;
  /** The session, then its decisions and bugs. */
  memories: MemoryItem[];
  /** Related paths that name nothing. */
  warnings: string[];
}

export interface ErrorReport {
  feature: string;
  /** The default is the compiler's code for the error, such as `TS2345`, or else `Error`. */
  exceptionType?: string;
  message: string;
  /** A stack trace, or a compiler's output. Without one, the message is read for it. */
  traceback?: string;
  file?: string;
  line?: number;
  code?: string;
  tags?: string[];
  /** Keep one entity for each fingerprint, as AgentMemory does, even when the error is a recurrence. */
  exact?: boolean;
}

export interface FixReport {
  errorEntity: string;
  description?: string;
  code?: string;
  patternName?: string;
  tags?: string[];
}

export interface KnownFix {
  name: string;
  description?: string;
  code?: string;
  recordedAt: string;
  /** Who wrote it, when that was another store. */
  origin?: string;
}

export interface RecordedError {
  name: string;
  /** AgentMemory's fingerprint of this report. */
  fingerprint: string;
  /** This time included. */
  timesSeen: number;
  firstSeen: string;
  /** Newest first. */
  fixes: KnownFix[];
  anchors: Anchor[];
}

export interface Checkpoints {
  save(summary: string, openTasks?: readonly string[], call?: CallOptions): Promise<Checkpoint>;
  latest(call?: CallOptions): Promise<Checkpoint | undefined>;
  list(limit?: number, call?: CallOptions): Promise<Checkpoint[]>;
}

/** Sessions of work, errors and their fixes. */
export interface Journal {
  recordSession(record: SessionRecord, call?: CallOptions): Promise<RecordedSession>;
  startSession(
    session: { feature: string; description?: string; tags?: string[] },
    call?: CallOptions,
  ): Promise<{ id: string; name: string }>;
  logEvent(sessionId: string, event: ObservationInput, call?: CallOptions): Promise<{ name: string; hash: string }>;
  endSession(
    sessionId: string,
    outcome: { success: boolean; summary?: string },
    call?: CallOptions,
  ): Promise<{ name: string }>;
  recordError(report: ErrorReport, call?: CallOptions): Promise<RecordedError>;
  recordFix(report: FixReport, call?: CallOptions): Promise<{ name: string }>;
}
