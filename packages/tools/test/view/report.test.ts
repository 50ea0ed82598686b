import parseDot from 'dotparser';
import fc from 'fast-check';
import { JSDOM } from 'jsdom';
import MarkdownIt from 'markdown-it';
import { describe, expect, test } from 'vitest';
import { makeRepo, writeFiles } from '#test/folders.js';
import { openAt } from '#test/project.js';
import { seedOf } from '#test/seeds.js';
import { diffMarkdown, graphDiagram, impactDiagram } from '../../src/text/report.js';

// Mermaid's parser cleans labels with the DOM.
globalThis.window = new JSDOM().window;
const { default: mermaid } = await import('mermaid');

/** Mermaid judges the syntax, and shows no model, so the lines are read here. A browser test has it draw labels. */
async function readMermaid(text) {
  await mermaid.parse(text);
  const decode = (label) =>
    label.replaceAll('<br/>', '\n').replace(/#(\d+);/g, (_, code) => String.fromCodePoint(code));
  const labels = new Map([...text.matchAll(/^ {2}(\w+)[[(]+"([^"]*)"/gm)].map(([, id, label]) => [id, decode(label)]));
  const arrows = [...text.matchAll(/^ {2}(n\d+) \S+ (n\d+)$/gm)];
  return {
    labels: [...labels.values()],
    arrows: arrows.map(([, from, to]) => `${labels.get(from)} > ${labels.get(to)}`),
  };
}

const render = (markdown) => JSDOM.fragment(new MarkdownIt({ html: true, linkify: true }).render(markdown));
const graphIn = (comment) => render(comment).querySelector('code.language-mermaid').textContent;
const itemsIn = (comment, title) => {
  const section = [...render(comment).querySelectorAll('details')].find(
    (it) => it.querySelector('b').textContent === title,
  );
  return [...section.querySelectorAll('li')].map((item) => item.textContent.replaceAll('\u2060', ''));
};

const SHOP = {
  'src/save.ts': "export const save = (db) => db.query('INSERT INTO orders (id) VALUES (1)');",
  'src/report.ts': "export const report = (db) => db.query('SELECT id FROM orders');",
  'src/checkout.ts': "import { save } from './save';\nexport const checkout = (db) => save(db);",
  'test/checkout.test.ts': "import { checkout } from '../src/checkout';\ncheckout({});",
};

async function changedShop() {
  const root = makeRepo(SHOP);
  writeFiles(root, { 'src/save.ts': SHOP['src/save.ts'].replace('(1)', '(2)') });
  return openAt(root);
}

function diffOf(paths, more = {}) {
  const step = { kind: 'calls', line: 1, symbol: '', toPath: 'a.ts', toSymbol: 'a' };
  return {
    complete: true,
    changed: [{ path: 'a.ts', status: 'modified', symbols: ['a'], removedExports: [] }],
    risk: { level: 'high', score: 60, reasons: ['a reason'] },
    dependents: paths.map((path) => ({ path, depth: 1, via: 'calls a.ts#a (line 1)', step, confidence: 'exact' })),
    broken: [],
    companions: [],
    elsewhere: [],
    linked: [],
    totals: { dependents: paths.length, direct: paths.length, possible: 0 },
    ...{ tests: [], routes: [], tables: [], memories: [], unknowns: [] },
    ranked: (more.tests ?? []).map((path) => ({ path, why: 'calls a', depth: 1 })),
    commands: (more.tests ?? []).slice(0, 3).map((path) => ({ runner: 'node', cwd: '.', argv: ['node', path] })),
    ...more,
  };
}

const memoryOf = (content) => ({ kind: 'learning', content, status: 'current', anchors: [{ path: 'a.ts' }] });

const AWKWARD = [
  'end',
  'app/[id]/(group)/page.tsx',
  'say "hi".ts',
  '<script>alert(1)</script>',
  'a --> b',
  '%% note',
  '`tick`',
  '```',
  'back\\slash\\',
  'direction TB',
  '#35;&amp;',
  '__init__.py',
  '$$x$$',
  'a|b',
  '文件 é 🙂.ts',
  '%%{init: {}}%%',
  '</details>',
  '![x](http://example.invalid/x)',
  '- 1. *a*',
  'style n0 fill:#f00;',
  'www.example.invalid',
];
const awkwardText = fc
  .array(fc.oneof(fc.constantFrom(...AWKWARD), fc.string({ maxLength: 8 })), { minLength: 1, maxLength: 3 })
  .map((parts) => parts.join(' ').replace(/\s+/g, ' ').trim())
  .filter(Boolean);

describe('the comment', () => {
  test('tells the risk, the change, what it reaches, the tests, the tables and the memories', async () => {
    const project = await changedShop();
    await project.memory.add({ content: 'Orders are never deleted', anchors: ['src/save.ts#save'] });
    await project.memory.add({ content: 'My own hunch', anchors: ['src/save.ts#save'], personal: true });
    const diff = await project.diff({ chains: true });
    const comment = diffMarkdown(diff);
    expect(render(comment).querySelector('h3').textContent).toContain(
      `${diff.risk.level} risk (${diff.risk.score}/100)`,
    );
    expect(itemsIn(comment, 'What changed')).toEqual(['src/save.ts: save']);
    expect(itemsIn(comment, 'What it reaches')).toEqual([
      'src/checkout.ts (direct): checkout calls src/save.ts#save (line 2)',
      'test/checkout.test.ts (depth 2, test): test/checkout.test.ts:2 (top level) calls checkout → src/checkout.ts:2 checkout calls save',
    ]);
    expect(itemsIn(comment, 'Tests to run')).toEqual([
      'test/checkout.test.ts: calls src/checkout.ts#checkout (line 2), 2 steps from the change',
    ]);
    expect(itemsIn(comment, 'Tables')).toEqual(['orders: the change writes it; read in src/report.ts']);
    expect(diff.memories).toHaveLength(2);
    expect(itemsIn(comment, 'Memories to know about')).toEqual([
      'learning: Orders are never deleted (at src/save.ts#save)',
    ]);
    expect((await readMermaid(graphIn(comment))).arrows).toEqual([
      'src/checkout.ts > src/save.ts\nsave',
      'test/checkout.test.ts > src/checkout.ts',
      'src/save.ts\nsave > orders',
    ]);
  });

  test('says in its heading that the answer is incomplete, and why', async () => {
    const root = makeRepo({ ...SHOP, 'job.rb': 'puts 1' });
    writeFiles(root, { 'job.rb': 'puts 2' });
    const diff = await (await openAt(root)).diff();
    const comment = render(diffMarkdown(diff));
    const [{ path, line, reason }] = diff.unknowns;
    expect(comment.querySelector('h3').textContent).toMatch(/^⚠️ .*incomplete$/);
    expect(comment.querySelector('h3 + blockquote').textContent).toContain(`${path}:${line} ${reason}`);
    expect(diffMarkdown(await (await changedShop()).diff())).not.toContain('incomplete');
  });

  test.each([
    [200, 200],
    [6000, 300],
  ])('of %i dependents names at least %i, and gives the nearest their chains', (amount, named) => {
    const paths = Array.from({ length: amount }, (_, at) => `src/user${at}.ts`);
    const steps = Array.from({ length: 30 }, (_, at) => ({
      ...{ path: `src/some/deep/folder/${at}.ts`, line: 1, kind: 'calls' },
      ...{ symbol: `f${at}`, toSymbol: `f${at + 1}` },
    }));
    const diff = diffOf(paths, { chains: paths.map((path) => [{ ...steps[0], path }, ...steps.slice(1)]) });
    const comment = diffMarkdown({ ...diff, dependents: diff.dependents.map((one) => ({ ...one, depth: 30 })) });
    const items = itemsIn(comment, 'What it reaches');
    expect(Buffer.byteLength(comment)).toBeLessThanOrEqual(60_000);
    expect(items.length).toBeGreaterThanOrEqual(named);
    expect(items[0]).toMatch(/user0.ts:1 f0 calls f1 → .* → … 22 more steps → .*29.ts:1 f29 calls f30$/);
    expect(items[named - 1]).not.toContain('→');
  });

  test('says so when nothing changed', async () => {
    expect(diffMarkdown(await (await openAt(makeRepo(SHOP))).diff())).toBe(
      '<!-- cograph -->\n### Blast radius: no changes',
    );
  });

  test('stays within GitHub’s limit, with true totals and every section', async () => {
    const paths = Array.from({ length: 6000 }, (_, at) => `包/${'很长的名字'.repeat(12)}${at % 40}/${at}.ts`);
    const changed = paths.map((path) => ({
      path: `改/${path}`,
      status: 'modified',
      symbols: paths.slice(0, 9),
      removedExports: [],
    }));
    const memories = paths.map((path) => memoryOf(path.repeat(20)));
    const comment = diffMarkdown(diffOf(paths, { changed, tests: paths, memories }));
    expect(Buffer.byteLength(comment)).toBeLessThan(65_536);
    for (const title of ['What changed', 'What it reaches', 'Tests to run', 'Memories to know about']) {
      const items = itemsIn(comment, title);
      expect(items.length).toBeGreaterThan(3);
      expect(items.at(-1)).toContain(`${6000 - (items.length - 1)} more`);
    }
    expect((await readMermaid(graphIn(comment))).labels.length).toBeLessThanOrEqual(16);
  });

  test('shows any name or memory as text', () => {
    const property = fc.property(awkwardText, (text) => {
      const risk = { level: 'low', score: 1, reasons: [text] };
      const comment = diffMarkdown(diffOf([text], { risk, tests: [text], memories: [memoryOf(text)] }));
      expect(itemsIn(comment, 'Tests to run')).toEqual([`${text}: calls a`]);
      expect(itemsIn(comment, 'Memories to know about')).toEqual([`learning: ${text} (at a.ts)`]);
      expect(render(comment).querySelector('li').textContent.replaceAll('\u2060', '')).toBe(text);
      expect(render(comment).querySelectorAll('script, img, a, em')).toHaveLength(0);
    });
    fc.assert(property, { seed: seedOf(9), numRuns: 60, examples: AWKWARD.map((text) => [text]) });
  });

  test('notifies nobody and refers to no issue', () => {
    const { textContent } = render(diffMarkdown(diffOf([], { memories: [memoryOf('Ask @team about #12 and GH-13')] })));
    expect(textContent).not.toMatch(/@team|#12|GH-13/);
    expect(textContent.replaceAll('\u2060', '')).toContain('Ask @team about #12 and GH-13');
  });
});

describe('diagrams', () => {
  test('of a target, a table and the whole graph', async () => {
    const project = await changedShop();
    const arrowsOf = async (target) =>
      (await readMermaid(impactDiagram(await project.blast(target), 'mermaid'))).arrows;
    expect(await arrowsOf('src/checkout.ts#checkout')).toEqual([
      'test/checkout.test.ts > src/checkout.ts#checkout',
      'src/checkout.ts#checkout > orders',
    ]);
    expect(await arrowsOf('table:orders')).toContainEqual(expect.stringMatching(/^src\/report.ts > .*orders$/));
    expect((await readMermaid(graphDiagram(await project.graph(), 'mermaid'))).arrows).toEqual([
      'src/checkout.ts > src/save.ts',
      'test/checkout.test.ts > src/checkout.ts',
      'src/report.ts > orders',
      'src/save.ts > orders',
    ]);
  });

  test('Mermaid’s parser accepts any name', async () => {
    const property = fc.asyncProperty(awkwardText, async (text) => {
      expect((await readMermaid(impactDiagram(diffOf([text]), 'mermaid'))).arrows).toEqual([`${text} > a.ts\na`]);
    });
    await fc.assert(property, { seed: seedOf(9), numRuns: 60, examples: AWKWARD.map((text) => [text]) });
    await expect(readMermaid('flowchart RL\n  n0(app/[id]/(group))')).rejects.toThrow();
  });

  test('a DOT parser finds every name to be one label', () => {
    const [{ children }] = parseDot(impactDiagram(diffOf(AWKWARD), 'dot'));
    const labels = children.filter(({ type }) => type === 'node_stmt').map(({ attr_list }) => attr_list[0].eq);
    expect(labels.slice(1).map((label) => label.replaceAll('\\\\', '\\').replaceAll('&amp;', '&'))).toEqual(AWKWARD);
    expect(children.filter(({ type }) => type === 'edge_stmt')).toHaveLength(AWKWARD.length);
  });

  test('a large graph is folded into folders for Mermaid, and whole in DOT', async () => {
    const files = Array.from({ length: 2000 }, (_, at) => `src/part${at % 30}/file${at}.ts`);
    const imports = files.flatMap((from, at) =>
      [1, 7, 11, 13].map((step) => ({ from, to: files[(at + step) % 2000] })),
    );
    const graph = { files, imports, calls: [], tables: [] };
    const { labels, arrows } = await readMermaid(graphDiagram(graph, 'mermaid'));
    expect(labels.reduce((sum, label) => sum + Number(/\n(\d+) files/.exec(label)?.[1] ?? 0), 0)).toBe(2000);
    expect(labels.at(-1)).toMatch(new RegExp(`^The ${arrows.length} heaviest of \\d+ links$`));
    expect(graphDiagram(graph, 'dot').match(/ -> /g)).toHaveLength(8000);
    expect(graphDiagram(graph, 'mermaid', { all: true }).match(/ --> /g)).toHaveLength(8000);
  });
});
