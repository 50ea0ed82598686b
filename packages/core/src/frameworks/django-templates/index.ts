// Templates in Django's language and in Jinja's. Each provides the names that it can be rendered by.

import type { FrameworkFile } from '../../model/framework-file.js';
import { UNTRACED } from '../../model/traced.js';
import { ANY_REQUEST, templateNode } from '../django/names.js';
import { TOP } from '../django/values.js';
import type { Framework } from '../framework.js';
import { readLibrary } from './libraries.js';
import { readRendering } from './rendering.js';
import { readSource } from './source.js';

const TEMPLATE_FOLDER = /(?:^|\/)(?:\w*templates|jinja2)\/(.*)$/;
/** Django renders these by names of its own. */
const BUILT_IN = /^((admin|rest_framework|django)\/|[45]\d\d(_csrf)?\.html$)/;

function readTemplate(file: FrameworkFile): void {
  const text = file.workspace.read(file.path) ?? '';
  const usual = TEMPLATE_FOLDER.exec(file.path)?.[1];
  const isThymeleaf = file.path.includes('src/main/resources/');
  if (isThymeleaf || (usual === undefined && !text.includes('{%') && !/\.(jinja2?|j2)$/.test(file.path))) return;
  // Outside the usual folders, a loader may have been pointed at any folder above it.
  const tails = file.path.split('/').map((_, at, parts) => parts.slice(at).join('/'));
  for (const name of usual === undefined ? tails : [usual]) file.provide(templateNode(name), TOP, UNTRACED);
  if (BUILT_IN.test(usual ?? '')) file.provide(ANY_REQUEST, TOP, UNTRACED);
  readSource(file, TOP, text);
}

function read(file: FrameworkFile): void {
  if (file.language === 'Markup') {
    if (hasPython(file)) readTemplate(file);
    return;
  }
  readRendering(file);
  readLibrary(file);
}

/** Other languages have templates that look the same. */
const hasPython = ({ workspace }: FrameworkFile): boolean =>
  workspace.memo('has Python', () => workspace.filesUnder('').some((path) => path.endsWith('.py')));

export const djangoTemplates: Framework = {
  name: 'Django and Jinja templates',
  reads: 'The code that renders a template, and the templates, tags, filters, members and routes that it names.',
  languages: ['Python', 'Markup'],
  read,
};
