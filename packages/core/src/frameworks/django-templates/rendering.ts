// The Python code that renders templates.

import type { Call, FrameworkFile } from '../../model/framework-file.js';
import type { CodePlace } from '../../model/sites.js';
import { ABSENT, anyOf, HOLE, memberOf, type Traced } from '../../model/traced.js';
import { templateNode } from '../django/names.js';
import { foreignBases, foreignName, lastNameOf, originName, placeOf, symbolIn } from '../django/values.js';
import { filterNode, readSource, tagNode } from './source.js';

const ENGINE = /^(django|flask|quart|jinja2|starlette|fastapi)\b/;
const TAKES_NAME =
  /^(render|render_to_string|render_to_response|(render|stream)_template|(get|select|get_or_select)_template|(Simple)?TemplateResponse)$/;
const TAKES_SOURCE = /^(Template|from_string|render_template_string)$/;
/** Those of views, forms, widgets, feeds and the admin. The first takes the place of a view's default. */
const TEMPLATE_FIELDS = `template_name template option_template_name email_template_name html_email_template_name
  subject_template_name title_template description_template change_list_template change_form_template add_form_template
  index_template app_index_template login_template`.split(/\s+/);

/** The templates that Django's views render unless they are told otherwise. A hole at the start is the model. */
const DEFAULTS: [view: RegExp, template: string][] = [
  [/\.LoginView$/, 'registration/login.html'],
  [/\.LogoutView$/, 'registration/logged_out.html'],
  [/\.PasswordChangeView$/, 'registration/password_change_form.html'],
  [/\.PasswordChangeDoneView$/, 'registration/password_change_done.html'],
  [/\.PasswordReset\w*View$/, `registration/password_reset_${HOLE}`],
  [/\.ListView$/, `${HOLE}_list.html`],
  [/\.DetailView$/, `${HOLE}_detail.html`],
  [/\.(Create|Update)View$/, `${HOLE}_form.html`],
  [/\.DeleteView$/, `${HOLE}_confirm_delete.html`],
  [/Archive\w*View$/, `${HOLE}_archive${HOLE}`],
];

const render = (file: FrameworkFile, place: CodePlace, name: Traced | string): void =>
  file.consume(templateNode(name), place, { isCertain: true });

function renderDefaults(file: FrameworkFile, place: CodePlace, views: readonly string[], model: Traced = ABSENT): void {
  const app = model.kind === 'symbol' ? /([^/]+)\/models(\/.*|\.py)$/.exec(model.path)?.[1] : undefined;
  const stem = app ? `${app}/${lastNameOf(model).toLowerCase()}` : HOLE;
  for (const [view, template] of DEFAULTS)
    if (views.some((name) => name.startsWith('django.') && view.test(name)))
      render(file, place, template.startsWith(HOLE) ? stem + template.slice(1) : template);
}

function nameGivenTo(file: FrameworkFile, call: Call, origin: string): Traced | undefined {
  // `render_to_string` is often imported by this shorter name.
  if (call.name === 'render' && !origin.endsWith('.render_to_string'))
    return origin === 'django.shortcuts.render' ? call.argument('template_name', 1) : undefined;
  if (call.name === 'TemplateResponse' && origin.startsWith('django')) return call.argument('template', 1);
  if (call.name === 'TemplateResponse') {
    // Starlette takes the name first, or the request and then the name.
    const isNameFirst =
      /^(text|join)$/.test(file.settle(call.args[0]).kind) || file.settle(call.args[1]).kind === 'object';
    return call.argument('name', isNameFirst ? 0 : 1);
  }
  return (
    call.args[0] ??
    anyOf(...['template_name', 'template_name_or_list', 'template', 'name'].map((key) => call.argument(key)))
  );
}

function readInline(file: FrameworkFile, call: Call): void {
  for (const text of file.texts(call.args[0])) {
    readSource(file, call, text);
    if (text.includes(HOLE)) for (const node of [templateNode, tagNode, filterNode]) file.consume(node(HOLE), call);
  }
}

function readCall(file: FrameworkFile, call: Call): void {
  const { name } = call;
  if (name === 'as_view') {
    const given = file.entries(call.value.keywords).filter(([key]) => TEMPLATE_FIELDS.includes(key));
    for (const [, value] of given) render(file, { from: call.from, line: call.line }, value);
    renderDefaults(file, { from: call.from, line: call.line }, [foreignName(file.settle(call.receiver))]);
  }
  if (!TAKES_NAME.test(name) && !TAKES_SOURCE.test(name)) return;
  const origin = foreignName(call.target) || originName(file, call.value.callee);
  // An environment is often passed in, or kept where it cannot be traced.
  const isUntraced = origin === '' && /^(get_template|TemplateResponse)$/.test(name) && call.target.kind !== 'symbol';
  if (!ENGINE.test(origin) && !isUntraced) return;
  const given = TAKES_NAME.test(name) ? nameGivenTo(file, call, origin) : undefined;
  if (given) render(file, call, given);
  else if (TAKES_SOURCE.test(name)) readInline(file, call);
}

function readClass(file: FrameworkFile, place: CodePlace): void {
  const type = symbolIn(file, place.from);
  const bases = foreignBases(file, type).filter((base) => /^(django|rest_framework)/.test(base));
  if (bases.length === 0) return;
  const method = file.members(type).get('get_template_names');
  if (method)
    render(file, place, { kind: 'call', id: '', callee: { kind: 'symbol', ...method }, args: [], keywords: ABSENT });
  const fields = TEMPLATE_FIELDS.map((name) => file.settle(memberOf(type, name)));
  for (const field of fields) if (field.kind !== 'member') render(file, place, field);
  if (fields[0]?.kind === 'member') renderDefaults(file, place, bases, file.settle(memberOf(type, 'model')));
}

export function readRendering(file: FrameworkFile): void {
  for (const call of file.calls) readCall(file, call);
  for (const symbol of file.symbols) if (symbol.kind === 'class') readClass(file, placeOf(symbol));
}
