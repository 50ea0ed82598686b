import parseDot from 'dotparser';
import { JSDOM } from 'jsdom';
import MarkdownIt from 'markdown-it';
import Papa from 'papaparse';
import { SaxesParser } from 'saxes';
import { expect, onTestFinished, test, vi } from 'vitest';
import { projectOf } from '#test/project.js';
import { newMemory, outline } from './stores.js';

const AWKWARD = [
  '=cmd|"/c calc"!A1',
  "'+1",
  '@sum, -2; semi',
  '# RELATIONS',
  '<script>alert(1)</script> &amp; ]]>',
  'two\nlines\n# heading',
  '"]; a --> b; click a "x"',
  '*bold* _it_ `code` [link](http://x.test) ![i](y) www.x.test',
  '1. item \\N \\; end\\',
  'end',
  ' 東京 😀 ',
  'a b',
  'a_b',
];
const next = (index: number) => AWKWARD[(index + 1) % AWKWARD.length];

/** Each awkward text stands in every field. */
async function awkwardMemory() {
  const memory = newMemory();
  await memory.graph.createEntities(
    AWKWARD.map((text, index) => ({ name: text, entityType: text, observations: [text, next(index)], tags: [text] })),
  );
  await memory.graph.createRelations(
    AWKWARD.map((text, index) => ({ from: text, to: next(index), relationType: text })),
  );
  return memory;
}

function elementsOf(xml: string) {
  const elements: { name: string; attributes: Record<string, string>; text: string }[] = [];
  const parser = new SaxesParser();
  let open: (typeof elements)[number] | undefined;
  parser.on('opentag', ({ name, attributes }) => {
    open = { name, attributes, text: '' };
    elements.push(open);
  });
  parser.on('closetag', () => {
    open = undefined;
  });
  parser.on('text', (text) => {
    if (open) open.text += text;
  });
  parser.write(xml).close();
  return (name: string) => elements.filter((element) => element.name === name);
}

test('CSV holds no formula', async () => {
  const { data: rows, errors } = Papa.parse<string[]>(await (await awkwardMemory()).export('csv'), { delimiter: ',' });
  expect([errors, rows.length]).toEqual([[], 2 * AWKWARD.length + 5]);
  expect(rows.flat().filter((cell) => /^\s*[=+@-]/.test(cell))).toEqual([]);
  const entities = rows.slice(2, 2 + AWKWARD.length);
  expect(entities.map((row) => [row.length, row[0].replace(/^'/, '')])).toEqual(AWKWARD.map((text) => [7, text]));
});

test('GraphML and GEXF hold no markup', async () => {
  const memory = await awkwardMemory();
  const graphml = elementsOf(await memory.export('graphml'));
  const gexf = elementsOf(await memory.export('gexf'));
  for (const all of [graphml, gexf]) {
    expect(all('script')).toEqual([]);
    expect(all('node').map(({ attributes }) => attributes.id)).toEqual(AWKWARD);
    expect(all('edge').map(({ attributes }) => attributes.target)).toEqual(AWKWARD.map((_, index) => next(index)));
  }
  expect(graphml('data').flatMap(({ attributes, text }) => (attributes.key === 'd0' ? [text] : []))).toEqual(AWKWARD);
  expect(gexf('edge').map(({ attributes }) => attributes.label)).toEqual(AWKWARD);
  await memory.graph.createEntities([{ name: 'bell\x07', observations: ['\ud83d\0'] }]);
  expect(elementsOf(await memory.export('graphml'))('node').at(-1)?.attributes.id).toBe('bell\ufffd');
});

test('DOT has one statement for each entity and relation', async () => {
  const [graph] = parseDot(await (await awkwardMemory()).export('dot'));
  const nodes = graph.children.filter(({ type }) => type === 'node_stmt');
  const edges = graph.children.filter(({ type }) => type === 'edge_stmt');
  const ids = nodes.map((node) => node.node_id.id);
  expect(ids.map((id) => id.replace(/\\([\\n])/g, (_, char) => (char === 'n' ? '\n' : char)))).toEqual(AWKWARD);
  expect(edges.map((edge) => edge.edge_list[0].id)).toEqual(ids);
  expect([...nodes, ...edges].every((statement) => statement.attr_list.length === 1)).toBe(true);
});

test.each(['markdown', 'notebook'] as const)('%s renders stored text as text', async (format) => {
  const memory = await awkwardMemory();
  await memory.graph.addInsights([
    { entityName: 'end', contents: [{ kind: 'snippet', code: '```\n<b>', language: 'js\n# x' }] },
  ]);
  const tokens = new MarkdownIt({ html: true, linkify: true }).parse(await memory.export(format), {});
  const inline = tokens.flatMap(({ children }) => children ?? []);
  expect(new Set(inline.map(({ type }) => type))).toEqual(new Set(['text', 'strong_open', 'strong_close']));
  expect(tokens.filter(({ type }) => /html|ordered|code_block/.test(type))).toEqual([]);
  const tag = format === 'markdown' ? 'h3' : 'h2';
  const headings = tokens.flatMap((token, index) =>
    token.type === 'heading_open' && token.tag === tag ? tokens[index + 1].children[0].content : [],
  );
  expect(headings.sort()).toEqual(AWKWARD.toSorted());
  expect(tokens.filter(({ type }) => type === 'fence').map(({ content }) => content)).toEqual(
    format === 'markdown' ? [] : ['```\n<b>\n'],
  );
});

test("Mermaid's parser accepts awkward text and its own keywords, and would not without the escapes", async () => {
  // The parser cleans labels with the DOM.
  vi.stubGlobal('window', new JSDOM().window);
  onTestFinished(() => void vi.unstubAllGlobals());
  const { default: mermaid } = await import('mermaid');
  const memory = await awkwardMemory();
  const words = ['style', 'click', 'v', 'o', 'x', '', 'default', 'direction TB', '%%{init}%%', 'accTitle: a', 'end-1'];
  await memory.graph.createEntities(words.map((name) => ({ name, entityType: name })));
  await memory.graph.createRelations(words.map((name) => ({ from: name, to: name, relationType: name })));
  const text = await memory.export('mermaid');
  expect((await mermaid.parse(text)).diagramType).toMatch(/^flowchart/);
  await expect(mermaid.parse(text.replaceAll('#34;', '"'))).rejects.toThrow();
  await expect(mermaid.parse(text.replaceAll('n_end', 'end'))).rejects.toThrow();
});

// The parser shows no model of the graph, so the lines are read here.
test('Mermaid has distinct ids, and labels of plain characters and number codes', async () => {
  const [header, ...lines] = (await (await awkwardMemory()).export('mermaid')).split('\n');
  const label = '"((?:[\\p{L}\\p{N} ,.:-]|#\\d+;|<br/>)+)"';
  const nodes = lines.flatMap((line) => [new RegExp(`^  (\\w+)\\[${label}\\]$`, 'u').exec(line)].filter(Boolean));
  const edges = lines.filter((line) => new RegExp(`^  \\w+ -->\\|${label}\\| \\w+$`, 'u').test(line));
  expect([header, lines.length, edges.length]).toEqual(['graph LR', 2 * AWKWARD.length, AWKWARD.length]);
  const ids = new Set(nodes.map((match) => match[1]));
  expect([ids.size, ids.has('end')]).toEqual([AWKWARD.length, false]);
  const decode = (text: string) => text.replace(/#(\d+);/g, (_, code) => String.fromCodePoint(code));
  expect(nodes.map((match) => decode(match[2].split('<br/>')[0]))).toEqual(AWKWARD);
});

test.each(['json', 'csv', 'graphml'] as const)('%s imports back', async (format) => {
  const [memory, copy] = [await awkwardMemory(), newMemory()];
  expect((await copy.importText(await memory.export(format))).errors).toEqual([]);
  expect(await outline(copy)).toEqual(await outline(memory));
});

test('JSON holds everything, and imports back to an equal store', async () => {
  const files = { 'a.ts': 'export function parseToken(text: string) { return text.split(".")[1]; }' };
  const [{ memory }, { memory: copy }] = await Promise.all([projectOf(files), projectOf(files)]);
  await memory.add({ content: 'parseToken trusts its input', tags: ['Auth'], anchors: ['a.ts'] });
  await memory.add({ content: 'mine', personal: true });
  await memory.forget((await memory.add({ content: 'forgotten' })).id);
  await memory.checkpoints.save('halfway', ['finish']);
  await memory.graph.createEntities([
    { name: 'old', tags: ['x'], importance: 2, parentId: 'new' },
    { name: 'new', description: 'd' },
  ]);
  await memory.graph.createRelations([
    { from: 'old', to: 'ghost', relationType: 'r', confidence: 0.5 },
    { from: 'new', to: 'old', relationType: 'r' },
  ]);
  await memory.graph.deleteRelations([{ from: 'new', to: 'old', relationType: 'r' }]);
  await memory.maintenance.archive({ tags: ['x'] });
  const { name } = await memory.journal.recordError({
    feature: 'f',
    exceptionType: 'E',
    message: 'm',
    traceback: '  at parseToken (/x/a.ts:1:1)',
  });
  await memory.journal.recordFix({ errorEntity: name, code: 'fix()' });
  await memory.savedSearches.save({ name: 's', query: 'q' });
  await memory.savedSearches.countUse('s');
  await memory.tags.addAlias({ alias: 'a', canonical: 'b' });

  const exported = await memory.export('json');
  expect(exported).not.toContain('forgotten');
  expect((await copy.importText(exported)).errors).toEqual([]);
  expect(await copy.export('json')).toBe(exported);

  await copy.graph.deleteEntities(['new']);
  await copy.importText(exported);
  expect((await copy.graph.open(['new'])).entities).toMatchObject([{ description: 'd' }]);
});
