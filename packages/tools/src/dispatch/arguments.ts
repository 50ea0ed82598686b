import { CographError } from '@cograph/core';
import { z } from 'zod';
import type { Tool } from '../tool.js';
import { likelyName, quoteName } from './spelling.js';

const PROBLEMS_SHOWN = 5;

export interface ParsedArguments {
  input: Record<string, unknown>;
  /** Says which arguments the tool does not know, if any were sent. */
  ignored?: string;
}

/** Models often send null for "no value". Where the tool has no use for null, it means the argument is absent. */
function withoutIdleNulls(tool: Tool, given: Record<string, unknown>): Record<string, unknown> {
  const isIdle = (name: string): boolean =>
    Object.hasOwn(tool.input.shape, name) && !z.safeParse(tool.input.shape[name], null).success;
  return Object.fromEntries(Object.entries(given).filter(([name, value]) => value !== null || !isIdle(name)));
}

/** A required argument that may be null is listed as a string, which leaves some models no other way to say null. */
function withNullForEmpty(tool: Tool, given: Record<string, unknown>): Record<string, unknown> {
  const accepts = (name: string, value: unknown): boolean => z.safeParse(tool.input.shape[name], value).success;
  const meansNull = (name: string): boolean =>
    given[name] === '' && Object.hasOwn(tool.input.shape, name) && accepts(name, null) && !accepts(name, undefined);
  return Object.fromEntries(Object.entries(given).map(([name, value]) => [name, meansNull(name) ? null : value]));
}

function describeIssue(issue: z.core.$ZodIssue): string {
  const field = z.core.toDotPath(issue.path) || 'arguments';
  if (issue.code === 'invalid_type' && issue.input === undefined) return `${field}: required (${issue.expected})`;
  return `${field}: ${issue.message.replace(/^Invalid input: /, '')}`;
}

function describeIssues(issues: z.core.$ZodIssue[]): string {
  const more = issues.length > PROBLEMS_SHOWN ? [`and ${issues.length - PROBLEMS_SHOWN} more`] : [];
  return [...issues.slice(0, PROBLEMS_SHOWN).map(describeIssue), ...more].join('; ');
}

function describeStrays(tool: Tool, strays: string[], absent: string[]): string {
  const named = strays.slice(0, PROBLEMS_SHOWN).map((stray) => {
    const meant = likelyName(stray, absent);
    return meant ? `${quoteName(stray)} (did you mean "${meant}"?)` : quoteName(stray);
  });
  const valid = Object.keys(tool.input.shape).join(', ') || 'no arguments';
  return `Unknown argument ${named.join(', ')}. ${tool.name} takes: ${valid}.`;
}

/**
 * The servers that ours replace drop unknown arguments, so one alone does not fail a call. The exception is a write
 * with a misspelt option: `dry_run` for `dryRun` must not run for real.
 */
export function parseArguments(tool: Tool, sent: Record<string, unknown>): ParsedArguments {
  const given = withNullForEmpty(tool, withoutIdleNulls(tool, sent));
  const parsed = tool.input.safeParse(given, { reportInput: true });
  const declared = Object.keys(tool.input.shape);
  const absent = declared.filter((name) => !Object.hasOwn(given, name));
  // A loose schema passes undeclared keys on to the tool, which may know them.
  const passedOn = (name: string): boolean => parsed.success && Object.hasOwn(parsed.data, name);
  const strays = Object.keys(given).filter((name) => !declared.includes(name) && !passedOn(name));
  const ignored = strays.length > 0 ? describeStrays(tool, strays, absent) : undefined;

  if (!parsed.success) {
    const problems = `Invalid arguments for ${tool.name}: ${describeIssues(parsed.error.issues)}.`;
    throw new CographError('INVALID_INPUT', ignored ? `${problems} ${ignored}` : problems);
  }
  if (tool.access !== 'read' && strays.some((stray) => likelyName(stray, absent))) {
    throw new CographError('INVALID_INPUT', `Nothing was changed. ${ignored}`);
  }
  return { input: parsed.data, ignored };
}
