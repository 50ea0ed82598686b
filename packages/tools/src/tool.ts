import type { CallOptions, Memory, Project } from '@cograph/core';
import type { z } from 'zod';

/** What one client's calls share, and other clients never see. */
export interface ClientState {
  /** The file from set_context. */
  currentFile?: string;
  /** So that expand_chunk learns for the right query without being told it again. */
  lastQuery?: string;
  /** Set once a backup was looked for while the project had a memory of its own. */
  backupChecked?: boolean;
}

export interface ToolContext {
  /** Opens the project on first use. */
  project(): Promise<Project>;
  /** The project's memory, or the store that the server was pointed at. */
  memory(): Promise<Memory>;
  client: ClientState;
  /** This call's cancellation and progress, to hand to the library. */
  call: CallOptions;
}

export interface ToolResult {
  text: string;
  /** Further text blocks, for warnings and paging, so that the first keeps its shape. */
  notes?: string[];
  /** Only for a tool that declares `output`. */
  structured?: Record<string, unknown>;
}

/** What a tool does to memory. `--read-only` serves only `read`; refreshing the index counts as reading. */
export type Access = 'read' | 'write' | 'delete';

export interface Tool<Input extends z.ZodObject = z.ZodObject> {
  name: string;
  title: string;
  description: string;
  toolset: string;
  access: Access;
  /** Whether a repeated call changes nothing more. Reads always are. */
  idempotent?: boolean;
  input: Input;
  output?: z.ZodObject;
  run(input: z.output<Input>, context: ToolContext): Promise<ToolResult>;
}

/** A document that a server offers beside its tools. Subscribers hear of each successful write. */
export interface Resource {
  uri: string;
  name: string;
  description: string;
  mimeType: string;
  read(context: ToolContext): Promise<string>;
}

/** Infers the type of `run`'s input from the schema. */
export function defineTool<Input extends z.ZodObject>(tool: Tool<Input>): Tool {
  return tool;
}
