import { AGENT_INSTRUCTIONS } from '@cograph/tools/text';
import { expect, test } from 'vitest';
import { BLAST_SERVER, CONTEXT_SERVER, startServer } from '#test/mcp.js';

const both = (args: string[] = []) =>
  Promise.all([BLAST_SERVER, CONTEXT_SERVER].map((script) => startServer(script, args)));

function* schemasIn(schema) {
  yield schema;
  for (const inner of [...Object.values(schema.properties ?? {}), schema.items, schema.additionalProperties]) {
    if (typeof inner === 'object') yield* schemasIn(inner);
  }
}

test('the default tools of both servers are at most 40, and 24 KB', async () => {
  const listings = (await both()).map(({ tools }) => ({ tools }));
  expect(listings.flatMap(({ tools }) => tools).length).toBeLessThanOrEqual(40);
  expect(Buffer.byteLength(JSON.stringify(listings))).toBeLessThanOrEqual(24_000);
});

test('every schema is one that all clients accept', async () => {
  const tools = (await both(['--toolsets', 'all'])).flatMap((server) => server.tools);
  expect(new Set(tools.map(({ name }) => name)).size).toBe(tools.length);
  for (const { name, description, inputSchema, outputSchema = inputSchema } of tools) {
    expect(name).toMatch(/^[a-z_]{1,36}$/);
    expect(description, name).toBeTruthy();
    expect([inputSchema.type, outputSchema.type], name).toEqual(['object', 'object']);
    for (const schema of [...schemasIn(inputSchema), ...schemasIn(outputSchema)]) {
      expect(
        Object.keys(schema).filter((key) => /^(\$|anyOf|oneOf|allOf)/.test(key)),
        name,
      ).toEqual([]);
      if ([schema.type].flat().includes('array')) expect(schema.items, name).toBeDefined();
    }
  }
});

test("each server's instructions are part of the snippet, fit 2 KB and name only tools that it has", async () => {
  for (const { client, tools } of await both()) {
    const instructions = client.getInstructions() as string;
    expect(AGENT_INSTRUCTIONS).toContain(instructions);
    expect(Buffer.byteLength(instructions)).toBeLessThan(2048);
    expect(tools.map(({ name }) => name)).toEqual(expect.arrayContaining(instructions.match(/\b[a-z]+(_[a-z]+)+/g)));
  }
});
