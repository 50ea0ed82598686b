// The code that renders a template names it by its path below `templates/`.

import type { FrameworkFile } from '../../model/framework-file.js';
import type { CodePlace } from '../../model/sites.js';
import type { Traced } from '../../model/traced.js';
import type { Framework } from '../framework.js';
import { isForeign, typeOf, typesIn } from '../spring/annotations.js';
import { viewHandlers } from '../spring/routes.js';
import { readTemplate, useTemplate } from './template.js';

/** What these render, if anything, is named where they are made. */
const IS_NO_NAME = /^(ModelAndView|ResponseEntity|RedirectView)$/;

function render(file: FrameworkFile, { from, line }: CodePlace, view: Traced | undefined): void {
  for (const name of file.texts(view)) if (!/^(redirect|forward):/.test(name)) useTemplate(file, { from, line }, name);
}

function readRendering(file: FrameworkFile): void {
  const comesFrom = (value: Traced, name: RegExp): boolean =>
    file.origin(value)?.steps.some((step) => name.test(step.name)) ?? false;
  for (const type of file.decorators.length > 0 ? typesIn(file, 'class') : []) {
    for (const { results, ...place } of viewHandlers(file, type))
      for (const result of results) if (!typeOf(result) && !comesFrom(result, IS_NO_NAME)) render(file, place, result);
  }
  for (const call of file.calls) {
    const isProcessed = isForeign(call, /^process$/) && comesFrom(call.receiver, /TemplateEngine$/);
    if (isProcessed || isForeign(call, /^(ModelAndView|setViewName)$/)) render(file, call, call.args[0]);
  }
}

export const thymeleaf: Framework = {
  name: 'Thymeleaf',
  reads: 'The templates that handlers name, with their fragments, the getters that they name and their links.',
  languages: ['Java', 'Kotlin', 'Markup'],
  read: (file) => (file.language === 'Markup' ? readTemplate(file) : readRendering(file)),
};
