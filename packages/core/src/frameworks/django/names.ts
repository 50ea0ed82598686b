import type { NamedNode } from '../../model/framework-file.js';
import type { Given } from '../../model/traced.js';

/** The key that each file which sets `ROOT_URLCONF` provides. */
export const SETTINGS = '(django settings)';

/** The code that a setting names. */
export const settingNode = (name: string): NamedNode => ({ kind: 'django setting', name });

/** All patterns, which Django loads to resolve or to reverse any URL. */
export const URLCONF = settingNode('ROOT_URLCONF');

/** What any request may run, even one that no route serves. */
export const ANY_REQUEST: NamedNode = { kind: 'django site', name: 'request' };

export const templateNode = (name: Given): NamedNode => ({ kind: 'template', name });

/** The router of the admin's pages. */
export const ADMIN = 'django admin';

/** The admin makes up its pages' names, so this one stands for all. */
export const ADMIN_PAGE = 'index';
