import { CographError } from '@cograph/core';
import { describe, expect, test, vi } from 'vitest';
import { z } from 'zod';
import { describeTool, dispatch, selectTools } from '../../src/dispatch.js';

const tool = (name, input, more = {}) => ({
  name,
  title: name,
  description: name,
  toolset: 'main',
  access: 'read',
  input,
  run: async (given) => ({ text: JSON.stringify(given) }),
  ...more,
});

const TOOLS = [
  tool('find', z.object({ query: z.string(), topK: z.int().min(1).default(5) })),
  tool('add', z.object({ items: z.array(z.object({ name: z.string() })) }), { access: 'write' }),
  tool('purge', z.object({ dryRun: z.boolean().default(false) }), { access: 'delete', toolset: 'extra' }),
  tool('move', z.looseObject({ parent: z.string().nullable() }), { access: 'write' }),
];

const call = (name, args, selection = {}, options = {}) =>
  dispatch(selectTools(TOOLS, selection), { name, arguments: args }, {}, options);

describe('arguments', () => {
  test('an error names the field, and a misspelling gets the valid names', async () => {
    expect(await call('find', { querry: 'x', topK: 0 })).toEqual({
      isError: true,
      text: expect.stringMatching(/query: required.*topK: Too small.*"querry" \(did you mean "query"\?\).*query, topK/),
    });
    expect((await call('add', { items: [{ name: 'a' }, { name: 1 }] })).text).toContain(
      'items[1].name: expected string',
    );
  });

  test('a flood of problems gives a short message', async () => {
    const { text } = await call('add', { items: Array(1000).fill({}), ['x'.repeat(5000)]: 1 });
    expect(text).toContain('and 995 more');
    expect(text.length).toBeLessThan(500);
  });

  test('an unknown one is dropped with a note, or quietly when asked', async () => {
    const args = { query: 'x', top_k: 2 };
    const answer = { text: '{"query":"x","topK":5}', isError: false };
    expect(await call('find', args)).toEqual({ ...answer, notes: [expect.stringContaining('did you mean "topK"')] });
    expect(await call('find', args, {}, { quietAboutUnknownArguments: true })).toEqual(answer);
    expect((await call('add', { items: [], colour: 'red' })).isError).toBe(false);
  });

  test('a write with a misspelt option does not run', async () => {
    expect(await call('purge', { dry_run: true })).toEqual({
      isError: true,
      text: expect.stringContaining('"dryRun"'),
    });
  });

  test('null means absent unless the tool takes null, and a loose schema passes other keys on', async () => {
    expect((await call('find', { query: 'x', topK: null })).text).toBe('{"query":"x","topK":5}');
    expect(await call('move', { parent: null, to: 1 })).toEqual({ text: '{"parent":null,"to":1}', isError: false });
  });
});

test('a withheld or unknown tool is refused with the way to get it', async () => {
  expect((await call('purge', {}, { toolsets: ['main'] })).text).toContain('--toolsets main,extra');
  expect((await call('add', { items: [] }, { readOnly: true })).text).toContain('--read-only');
  expect((await call('fnd', {})).text).toContain('Did you mean find?');
  expect([...selectTools(TOOLS, { readOnly: true }).served.keys()]).toEqual(['find']);
  expect(() => selectTools(TOOLS, { toolsets: ['other'] })).toThrow('main, extra, all');
});

test('an expected failure is its message, and any other is also reported as a fault', async () => {
  const onFault = vi.fn();
  const failWith = (error) => {
    const inventory = selectTools([tool('t', z.object({}), { run: () => Promise.reject(error) })]);
    return dispatch(inventory, { name: 't' }, {}, { onFault });
  };
  expect(await failWith(new CographError('NOT_FOUND', 'No such file.'))).toEqual({
    text: 'No such file.',
    isError: true,
  });
  expect(onFault).not.toHaveBeenCalled();
  expect((await failWith(new TypeError('oops'))).text).toContain('t failed unexpectedly: oops');
  expect(onFault).toHaveBeenCalledOnce();
});

test('schemas are listed without unions, references or noise', () => {
  const item = z.object({ text: z.string().max(9) });
  const input = z.object({
    parent: z.string().nullable(),
    note: z.string().nullish().describe('why'),
    items: z.array(z.union([item, z.string()])),
    again: item.optional(),
    count: z.int().optional(),
  });
  const output = z.object({ either: z.union([z.string(), item]), maybe: z.number().nullable() });
  const listedItem = { type: 'object', properties: { text: { type: 'string' } }, required: ['text'] };
  const { inputSchema, outputSchema } = describeTool(tool('t', input, { output }));
  expect(inputSchema).toEqual({
    type: 'object',
    properties: {
      parent: { type: 'string', nullable: true, description: 'An empty string counts as null.' },
      note: { type: 'string', description: 'why' },
      items: { type: 'array', items: listedItem },
      again: listedItem,
      count: { type: 'integer' },
    },
    required: ['parent', 'items'],
  });
  expect(outputSchema).toEqual({
    type: 'object',
    properties: { either: {}, maybe: {} },
    required: ['either', 'maybe'],
  });
});
