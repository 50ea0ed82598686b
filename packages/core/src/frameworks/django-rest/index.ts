// The REST framework's routers, which make routes of a viewset's actions.

import type { Call, FrameworkFile } from '../../model/framework-file.js';
import { joined, memberOf, type SymbolRef, type Traced, type TracedCall, UNTRACED } from '../../model/traced.js';
import { useMembersNamed } from '../django/classes.js';
import { settingNode } from '../django/names.js';
import { pathOfRegExp } from '../django/patterns.js';
import { foreignBases, foreignName, lastNameOf, originName, usesDjango } from '../django/values.js';
import { routeToAction } from '../django/views.js';
import type { Framework } from '../framework.js';

interface Action {
  member: string;
  methods: string[];
  isDetail: boolean;
  /** What follows the list's or the detail's path. */
  tail?: string;
  name: string;
}

/** Each with the bases that bring it. */
const STANDARD: [member: string, method: string, isDetail: boolean, bases: RegExp][] = [
  ['list', 'GET', false, /(ListModelMixin|ModelViewSet)$/],
  ['create', 'POST', false, /(CreateModelMixin|\.ModelViewSet)$/],
  ['retrieve', 'GET', true, /(RetrieveModelMixin|ModelViewSet)$/],
  ['update', 'PUT', true, /(UpdateModelMixin|\.ModelViewSet)$/],
  ['partial_update', 'PATCH', true, /(UpdateModelMixin|\.ModelViewSet)$/],
  ['destroy', 'DELETE', true, /(DestroyModelMixin|\.ModelViewSet)$/],
];

function extraAction(file: FrameworkFile, member: string, { args, keywords }: TracedCall): Action {
  const option = (name: string): string | undefined => file.text(memberOf(keywords, name));
  const methods = file.texts(args[0] ?? memberOf(keywords, 'methods'));
  return {
    member,
    methods: methods.length > 0 ? methods : ['GET'],
    isDetail: /^true$/i.test(option('detail') ?? ''),
    tail: pathOfRegExp(option('url_path') ?? member, true),
    name: option('url_name') ?? member.replaceAll('_', '-'),
  };
}

function actionsOf(file: FrameworkFile, type: SymbolRef): Action[] {
  const members = file.members(type);
  const bases = foreignBases(file, type);
  const standard = STANDARD.filter(([member, , , base]) => members.has(member) || bases.some((one) => base.test(one)));
  const extra = [...members].flatMap(([member, symbol]) =>
    file
      .decoratorsOf(symbol)
      .flatMap((call) => (lastNameOf(call.callee) === 'action' ? [extraAction(file, member, call)] : [])),
  );
  return [
    ...standard.map(([member, method, isDetail]) => ({
      member,
      methods: [method],
      isDetail,
      name: isDetail ? 'detail' : 'list',
    })),
    ...extra,
  ];
}

/** `order` for `queryset = Order.objects.all()`. */
function modelNameOf(file: FrameworkFile, type: Traced): string | undefined {
  let value = file.settle(memberOf(type, 'queryset'));
  while (value.kind === 'call' || (value.kind === 'member' && value.name !== 'queryset'))
    value = value.kind === 'call' ? value.callee : value.holder;
  return value.kind === 'symbol' ? lastNameOf(value).toLowerCase() : undefined;
}

function readRegister(file: FrameworkFile, call: Call): void {
  const type = file.settle(call.argument('viewset', 1));
  const router = file.settle(call.receiver);
  if (type.kind !== 'symbol') return;
  const field = (name: string): string | undefined => file.text(memberOf(type, name));
  const prefix = pathOfRegExp(file.texts(call.argument('prefix', 0))[0] ?? '', true);
  const basename = file.text(call.argument('basename', 2)) ?? modelNameOf(file, type);
  const lookup = `{${field('lookup_url_kwarg') ?? field('lookup_field') ?? 'pk'}}`;
  const slash = router.kind === 'call' ? file.text(memberOf(router.keywords, 'trailing_slash')) : undefined;
  for (const { member, methods, isDetail, tail, name } of actionsOf(file, type)) {
    const path = [prefix, isDetail && lookup, tail].filter(Boolean).join('/');
    const end = path === '' || /^false$/i.test(slash ?? '') ? '' : '/';
    const route = { router, method: methods, path: joined(path, end), name: basename && `${basename}-${name}` };
    routeToAction(file, call, route, [type, member]);
  }
}

function read(file: FrameworkFile): void {
  if (!usesDjango(file)) return;
  for (const call of file.calls) {
    const { name } = call;
    if (name === 'register' && /^rest_framework\.routers\./.test(originName(file, call.receiver)))
      readRegister(file, call);
    else if (name === 'DefaultRouter')
      file.route(call, { router: call.value, method: 'GET', path: '', name: 'api-root', handler: UNTRACED });
    else if (
      /(Field|Serializer)$/.test(name) &&
      (name.endsWith('Serializer') || foreignName(call.target).startsWith('rest_framework.'))
    )
      useMembersNamed(file, call, file.texts(call.argument('source')));
  }
  for (const call of file.decorators) if (call.name === 'api_view') file.consume(settingNode('REST_FRAMEWORK'), call);
}

export const djangoRest: Framework = {
  name: 'Django REST framework',
  reads: 'Routers, viewsets and `@action`, serializers, and the classes that its setting names.',
  languages: ['Python'],
  read,
};
