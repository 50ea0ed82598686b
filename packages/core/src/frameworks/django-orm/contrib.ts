// The models that come with Django and the REST framework. The file that installs an app stands in for their source.

import type { FrameworkFile } from '../../model/framework-file.js';
import type { ModelFact, ModelField, ModelRelation } from '../../model/schema.js';
import { Key } from './names.js';

type Parts = Pick<ModelFact, 'fields'> & { relations: ModelRelation[] };
type Model = Parts & { label: string; table: string };

export const STOCK_USER = 'auth.User';
export const SESSION = 'sessions.Session';

export const userModel = ({ workspace }: FrameworkFile): string =>
  workspace.providers(Key.userModel)[0]?.value ?? STOCK_USER;

const fieldsNamed = (names: string): ModelField[] => names.split(' ').map((name) => ({ name }));
const keyed = (key: string): ModelField[] => [{ name: key }, { name: 'pk', column: key }];

const manyToMany = (table: string, name: string, to: string, back: string): ModelRelation[] =>
  [back, `${back}_set`].map((reverse) => ({ name, to, reverse, through: { table: `${table}_${name}` } }));

/** What a user model with this table gets from Django's abstract bases, by their dotted names. */
export function inheritedParts(bases: readonly string[], table: string): Parts {
  const has = (names: RegExp): boolean => bases.some((base) => base.startsWith('django.') && names.test(base));
  const hasPermissions = has(/\.(AbstractUser|PermissionsMixin)$/);
  return {
    fields: [
      ...(has(/\.Abstract(Base)?User$/) ? fieldsNamed('password last_login') : []),
      ...(has(/\.AbstractUser$/)
        ? fieldsNamed('username first_name last_name email is_staff is_active date_joined')
        : []),
      ...(hasPermissions ? fieldsNamed('is_superuser') : []),
    ],
    relations: hasPermissions
      ? [
          ...manyToMany(table, 'groups', 'auth.Group', 'user'),
          ...manyToMany(table, 'user_permissions', 'auth.Permission', 'user'),
        ]
      : [],
  };
}

function authModels(user: string): Model[] {
  const { fields, relations } = inheritedParts(['django.AbstractUser'], 'auth_user');
  return [
    ...(user === STOCK_USER
      ? [{ label: user, table: 'auth_user', fields: [...keyed('id'), ...fields], relations }]
      : []),
    {
      label: 'auth.Group',
      table: 'auth_group',
      fields: [...keyed('id'), { name: 'name' }],
      relations: manyToMany('auth_group', 'permissions', 'auth.Permission', 'group'),
    },
    {
      label: 'auth.Permission',
      table: 'auth_permission',
      fields: [...keyed('id'), ...fieldsNamed('name codename'), { name: 'content_type', column: 'content_type_id' }],
      relations: [
        { name: 'content_type', to: 'contenttypes.ContentType', column: 'content_type_id', onDelete: 'delete' },
      ],
    },
  ];
}

/** `sign` shows that a file uses the app, for a project whose settings are elsewhere. */
export const CONTRIB_APPS: readonly { module: string; sign: RegExp; models(user: string): Model[] }[] = [
  { module: 'django.contrib.auth', sign: /from django\.contrib\.auth\b|settings\.AUTH_USER_MODEL/, models: authModels },
  {
    module: 'django.contrib.sessions',
    sign: /from django\.contrib\.sessions\.models/,
    models: () => [
      {
        label: SESSION,
        table: 'django_session',
        fields: [...keyed('session_key'), ...fieldsNamed('session_data expire_date')],
        relations: [],
      },
    ],
  },
  {
    module: 'django.contrib.contenttypes',
    sign: /from django\.contrib\.contenttypes\.models/,
    models: () => [
      {
        label: 'contenttypes.ContentType',
        table: 'django_content_type',
        fields: [...keyed('id'), ...fieldsNamed('app_label model')],
        relations: [],
      },
    ],
  },
  {
    module: 'rest_framework.authtoken',
    sign: /from rest_framework\.authtoken\.models/,
    models: (user) => [
      {
        label: 'authtoken.Token',
        table: 'authtoken_token',
        fields: [...keyed('key'), { name: 'created' }, { name: 'user', column: 'user_id' }],
        relations: [{ name: 'user', to: user, reverse: 'auth_token', column: 'user_id', onDelete: 'delete' }],
      },
    ],
  },
];

/** `auth.User` for `django.contrib.auth.models.User`. */
export function contribLabel(dotted: string): string | undefined {
  const [, app, name] =
    /^(?:django\.contrib|rest_framework)\.(\w+)\.models\.(User|Group|Permission|Session|ContentType|Token)$/.exec(
      dotted,
    ) ?? [];
  return app && `${app}.${name}`;
}

export function readContrib(file: FrameworkFile): void {
  const setting = file.symbols.find(({ name }) => name === 'INSTALLED_APPS');
  if (!setting && !file.imports.some(({ specifier }) => /^(django\.con(trib|f)|rest_framework)\b/.test(specifier)))
    return;
  for (const { module, models } of CONTRIB_APPS) {
    const providers = file.workspace.providers(Key.app(module));
    const installers = providers.filter(({ value }) => value === 'installed').map(({ path }) => path);
    const homes =
      installers.length > 0
        ? installers
        : providers
            .map(({ path }) => path)
            .sort()
            .slice(0, 1);
    if (!homes.includes(file.path)) continue;
    for (const { label, ...model } of models(userModel(file)))
      file.model({ from: setting?.name ?? '', line: setting?.startLine ?? 1 }, { ...model, aliases: [label] });
  }
}
