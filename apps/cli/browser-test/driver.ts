import { pathToFileURL } from 'node:url';
import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { cographJson } from '#test/cli.js';
import { launchChromium } from './chromium.mjs';

let browser: Browser;
beforeAll(async () => {
  browser = await launchChromium();
});
afterAll(() => browser?.close());

/** An offline page. The test fails if it asks for anything, shows a dialog or logs a complaint. */
export async function newPage(options = {}) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, offline: true, ...options });
  const trouble = [];
  page.on('pageerror', (error) => trouble.push(error.stack));
  page.on('console', (message) => ['error', 'warning'].includes(message.type()) && trouble.push(message.text()));
  page.on('dialog', (dialog) => trouble.push(`dialog: ${dialog.message()}`) && dialog.dismiss());
  page.on('request', (request) => request.isNavigationRequest() || trouble.push(`request: ${request.url()}`));
  onTestFinished(async () => {
    await page.close();
    expect(trouble).toEqual([]);
  });
  return page;
}

/** Runs `cograph view`, and opens what it wrote. */
export async function openView(root, args = [], options = {}) {
  const page = await newPage(options);
  await page.goto(pathToFileURL(cographJson(root, 'view', '--no-open', ...args).path).href);
  const graph = page.getByRole('application');
  // The cards are on a canvas, so Cytoscape is asked where they are.
  const cards = () =>
    graph.evaluate((element) =>
      element._cyreg.cy.nodes('.card').map((card) => ({
        hint: card.data('hint'),
        label: card.style('label'),
        fill: card.style('background-color'),
        position: card.renderedPosition(),
      })),
    );
  const card = async (hint) => (await cards()).find((other) => other.hint === hint);
  return {
    page,
    card,
    cards,
    hints: async () => (await cards()).map(({ hint }) => hint).sort(),
    click: async (hint) => graph.click({ position: (await card(hint)).position }),
    text: (name) => page.getByRole('region', { name, exact: true }).innerText(),
    /** The number beside a list's title. */
    amount: (name) => page.getByRole('region', { name, exact: true }).locator('h3 .amount').textContent(),
    pick: (list, name) => page.getByRole('region', { name: list, exact: true }).getByRole('button', { name }).click(),
    focused: () => page.evaluate(() => document.activeElement.textContent),
    press: (name) => page.getByRole('button', { name }).first().click(),
    search: (query) => page.getByRole('searchbox').fill(query),
    async doubleClick(hint) {
      await graph.dblclick({ position: (await card(hint)).position });
    },
  };
}
