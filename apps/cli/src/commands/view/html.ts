// One file that holds everything, and whose policy lets it run only its own two scripts and fetch nothing.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { PageData } from '@cograph/viewer';
import { PAGE_SCRIPT, PAGE_STYLES } from '@cograph/viewer';

const escapeHtml = (text: string): string => text.replace(/[&<>"]/g, (letter) => `&#${letter.charCodeAt(0)};`);

/** A browser hashes a script after it has made its line endings plain. */
const hashOf = (script: string): string =>
  `'sha256-${createHash('sha256').update(script.replace(/\r\n?/g, '\n')).digest('base64')}'`;

export function pageHtml(data: PageData): string {
  const library = readFileSync(createRequire(import.meta.url).resolve('cytoscape/dist/cytoscape.min.js'), 'utf8');
  const scripts = [library, PAGE_SCRIPT];
  const policy = `default-src 'none'; script-src ${scripts.map(hashOf).join(' ')}; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'`;
  const subject = data.impact && ('target' in data.impact ? data.impact.target : 'Changes');
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escapeHtml([subject, data.project, 'cograph'].filter(Boolean).join(' · '))}</title>
<style>${PAGE_STYLES}</style>
<body>
<noscript>This page draws with JavaScript.</noscript>
<script type="application/json" id="data">${JSON.stringify(data).replaceAll('<', '\\u003c')}</script>
${scripts.map((script) => `<script>${script}</script>`).join('\n')}
</body>
</html>
`;
}
