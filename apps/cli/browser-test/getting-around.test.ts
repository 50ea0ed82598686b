import { expect, test } from 'vitest';
import { makeFolder } from '#test/folders.js';
import { openView } from './driver.js';

/** Twenty users of `a`, each with a line of three more behind it. */
function wideProject() {
  const files = { 'src/a.ts': 'export const run = () => 1;' };
  for (let at = 10; at < 30; at++)
    for (let depth = 0; depth < 4; depth++) {
      const from = depth === 0 ? '../a' : `./use${at}-${depth - 1}`;
      files[`src/part${at % 5}/use${at}-${depth}.ts`] =
        `import { run as next } from '${from}';\nexport const run = () => next();`;
    }
  return makeFolder(files);
}

const scrollOf = ({ page }) => page.getByRole('region', { name: 'Details' }).evaluate(({ scrollTop }) => scrollTop);

test('going back retraces each pick, and finds a list as it was left', async () => {
  const view = await openView(wideProject(), ['src/a.ts']);
  await view.pick('Indirect', 'Show 52 more');
  const row = view.page.getByRole('button', { name: 'use29-3.ts' });
  await row.scrollIntoViewIfNeeded();
  const scroll = await scrollOf(view);
  expect(scroll).toBeGreaterThan(0);
  await row.click();
  await view.pick('Why it is affected', 'use29-1.ts');
  await view.press(/^Back$/);
  expect(await view.page.locator('h2:not(.notice-title)').innerText()).toBe('use29-3.ts');
  await view.page.keyboard.press('Escape');
  expect(await scrollOf(view)).toBe(scroll);
  expect(await view.focused()).toContain('use29-3.ts');
});

test('going back from a search result returns to the results', async () => {
  const view = await openView(wideProject());
  await view.search('use');
  await view.pick('Files', 'Show 72 more');
  await view.pick('Files', 'use29-3.ts');
  await view.press('Summary');
  expect(await view.page.getByRole('searchbox').inputValue()).toBe('use');
  expect(await view.focused()).toContain('use29-3.ts');
});

test('the arrow keys stop at “Show more”, and go on among the rows that it adds', async () => {
  const view = await openView(wideProject(), ['src/a.ts']);
  const { keyboard } = view.page;
  await keyboard.press('/');
  for (let step = 0; step < 9; step++) await keyboard.press('ArrowDown');
  expect(await view.focused()).toBe('Show 12 more');
  await keyboard.press('Enter');
  for (let step = 0; step < 12; step++) await keyboard.press('ArrowDown');
  expect(await view.focused()).toContain('depth 2');
});

test('a reload keeps the tab and the theme', async () => {
  const { page, press } = await openView(makeFolder({ 'a.ts': 'export const a = 1;' }), ['a.ts']);
  await press(/^Project$/);
  await press('Light or dark');
  await page.reload();
  expect(await page.locator('[aria-current=true]').innerText()).toBe('Project');
  expect(await page.locator('html').getAttribute('data-theme')).toBe('dark');
});

test('at 1280 × 720 three full rings fit, and no word in a picture is under 10 pixels', async () => {
  const { page, press } = await openView(wideProject(), ['src/a.ts'], { viewport: { width: 1280, height: 720 } });
  const measure = () =>
    page.getByRole('application').evaluate(({ _cyreg: { cy } }) => {
      const { x1, y1, x2, y2 } = cy.nodes('.card').renderedBoundingBox({ includeLabels: false });
      const sizes = cy.nodes('.card, .caption, .label').map((node) => node.numericStyle('font-size') * cy.zoom());
      return {
        isReadable: Math.min(...sizes) >= 10,
        fits: x1 > -5 && y1 > -5 && x2 < cy.width() + 5 && y2 < cy.height() + 5,
      };
    });
  await expect.poll(measure).toEqual({ isReadable: true, fits: true });
  await press(/^Project$/);
  await expect.poll(measure).toEqual({ isReadable: true, fits: true });
  await page.setViewportSize({ width: 800, height: 500 });
  await press(/^Blast radius$/);
  await expect.poll(measure).toEqual({ isReadable: true, fits: false });
  await press('Fit');
  await expect.poll(measure).toMatchObject({ fits: true });
});
