import { join } from 'node:path';
import { type Memory, openMemory } from '@cograph/core';
import { onTestFinished } from 'vitest';
import { makeFolder } from '#test/folders.js';

/** A memory without a project, which closes when the test ends. */
export function newMemory(path = join(makeFolder(), 'memory.jsonl')) {
  const memory = openMemory({ path });
  onTestFinished(() => memory.close());
  return memory;
}

export const contents = async (memory: Memory) => (await memory.list()).memories.map(({ content }) => content);

/** Names and texts alone, in order. */
export async function outline(memory: Memory) {
  const { entities, relations } = await memory.graph.read();
  return {
    entities: entities.map(({ name, entityType, observations }) => [
      name,
      entityType,
      ...observations.map(({ text, code }) => text ?? code),
    ]),
    relations: relations.map(({ from, relationType, to }) => [from, relationType, to]),
  };
}
