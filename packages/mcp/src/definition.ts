import type { Memory } from '@cograph/core';
import type { Resource, Tool } from '@cograph/tools';

/** A flag that takes a value, beyond those that every server has. */
export interface Flag {
  /** How `--help` shows the value, such as `<path>`. */
  value: string;
  description: string;
}

/** What a server offers, once its flags are known. */
export interface ServerConfig {
  /** The name that the handshake and `/health` announce. */
  name: string;
  instructions?: string;
  /** Sent in place of `instructions` when `--toolsets` has `lean`. */
  leanInstructions?: string;
  tools: Tool[];
  /** What is served without `--toolsets`. Without it, every tool. */
  defaultToolsets?: string[];
  resources?: Resource[];
  /** Keeps the project's memory beside this file. `openMemory` is then used only where there is no project. */
  memoryFilePath?: string;
  /** The URL of a team store, with which each project's memory is synced in the background. */
  teamStoreUrl?: string;
  /** Opens a store to use in place of the project's, on first use. Tools that need only memory then need no project. */
  openMemory?: (options: { onWarning: (message: string) => void }) => Memory | Promise<Memory>;
  /** Drop unknown arguments without a note. */
  quietAboutUnknownArguments?: boolean;
}

export interface ServerDefinition {
  /** The program's name, for `--help` and errors. */
  command: string;
  description: string;
  /** Where `--http` listens without `--port`: the environment variable, else the number. */
  port: { variable: string; fallback: number };
  flags?: Record<string, Flag>;
  /** Receives the values of `flags`. It may throw a `CographError` to refuse them. */
  configure(flags: Record<string, string | undefined>): ServerConfig | Promise<ServerConfig>;
}
