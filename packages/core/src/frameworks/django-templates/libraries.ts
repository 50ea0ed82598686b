// The tags and filters that Python code offers to templates.

import { stemOf } from '../../files/paths.js';
import type { Call, FrameworkFile } from '../../model/framework-file.js';
import { type Traced, UNTRACED } from '../../model/traced.js';
import { templateNode } from '../django/names.js';
import { lastNameOf, originName, symbolIn, TOP } from '../django/values.js';
import { filterNode, libraryNode, tagNode } from './source.js';

const REGISTERS = /^(filter|tag|simple_tag|simple_block_tag|inclusion_tag)$/;

const isRegistration = (file: FrameworkFile, call: Call): boolean =>
  REGISTERS.test(call.name) && /^django\.template\b.*Library$/.test(originName(file, call.receiver));

function register(file: FrameworkFile, call: Call, code: Traced): void {
  const takesNameFirst = call.name === 'filter' || call.name === 'tag';
  const name = file.text(call.argument('name', takesNameFirst ? 0 : undefined)) ?? lastNameOf(code);
  file.provide(call.name === 'filter' ? filterNode(name) : tagNode(name), call, code);
  if (call.name === 'inclusion_tag')
    file.consume(templateNode(call.argument('filename', 0)), call, { isCertain: true });
}

export function readLibrary(file: FrameworkFile): void {
  if (!file.calls.some(({ name }) => name === 'Library') && !file.path.includes('templatetags/')) return;
  file.provide(libraryNode(stemOf(file.path).split('/').at(-1)), TOP, UNTRACED);
  for (const call of file.decorators) if (isRegistration(file, call)) register(file, call, symbolIn(file, call.from));
  for (const call of file.calls) {
    const code = isRegistration(file, call) ? call.args.at(-1) : undefined;
    if (code?.kind === 'symbol' && call.name !== 'inclusion_tag') register(file, call, code);
  }
}
