/** Stroked paths on a grid of 16. */
export const ICONS = {
  target: 'M8 1.8a6.2 6.2 0 1 0 .01 0zM8 5.6a2.4 2.4 0 1 0 .01 0z',
  changed: 'M8 2v7M4.5 5.5h7M4.5 13h7',
  file: 'M3.5 1.8h5.7l3.3 3.3v9.1h-9zM9 2v3.3h3.3',
  folder: 'M1.8 3h4.3l1.5 1.8h6.6V13H1.8z',
  test: 'M5.5 1.8h5M6.4 2v4.2L2.8 13a.8.8 0 0 0 .7 1.2h9a.8.8 0 0 0 .7-1.2L9.6 6.2V2M4.6 10h6.8',
  table: 'M2.5 4c0-2.9 11-2.9 11 0s-11 2.9-11 0v8c0 2.9 11 2.9 11 0V4M2.5 8c0 2.9 11 2.9 11 0',
  route: 'M2 5h11M10.5 2.5L13 5l-2.5 2.5M14 11H3M5.5 8.5L3 11l2.5 2.5',
  memory: 'M3.8 1.8h8.4v12.4L8 11l-4.2 3.2z',
  entity: 'M8 1.6l5.6 3.2v6.4L8 14.4l-5.6-3.2V4.8z',
  warning: 'M8 2l6.5 11.5h-13zM8 6.5v3M8 11.5v.1',
  core: 'M8 1.7l1.9 4.1 4.5.5-3.3 3.1.9 4.4L8 11.6l-4 2.2.9-4.4L1.6 6.3l4.5-.5z',
  cycle: 'M13.3 6.5A5.5 5.5 0 0 0 3.3 5M2.7 9.5a5.5 5.5 0 0 0 10 1.5M3 2v3.3h3.3M13 14v-3.3H9.7',
  types: 'M5.5 4l-4 4 4 4M10.5 4l4 4-4 4',
  possible: 'M5 5.2a3 3 0 1 1 4.4 2.7C8.5 8.4 8 9 8 10.2M8 13.4v.1',
  search: 'M7 2.2a4.8 4.8 0 1 0 .01 0zM10.6 10.6L14 14',
  theme: 'M13.6 9.6A6 6 0 1 1 6.4 2.4a5.2 5.2 0 0 0 7.2 7.2z',
  plus: 'M8 3v10M3 8h10',
  minus: 'M3 8h10',
  fit: 'M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10',
  back: 'M9.5 3.5L5 8l4.5 4.5',
} as const;

export type IconName = keyof typeof ICONS;

/** Each is a colour in the style sheet. */
export type Tone = 'target' | 'file' | 'folder' | 'test' | 'table' | 'memory' | 'danger' | 'core';

export interface Look {
  icon: IconName;
  tone: Tone;
}

export const LOOKS = {
  target: { icon: 'target', tone: 'target' },
  changed: { icon: 'changed', tone: 'target' },
  file: { icon: 'file', tone: 'file' },
  folder: { icon: 'folder', tone: 'folder' },
  test: { icon: 'test', tone: 'test' },
  otherTest: { icon: 'test', tone: 'file' },
  table: { icon: 'table', tone: 'table' },
  route: { icon: 'route', tone: 'core' },
  memory: { icon: 'memory', tone: 'memory' },
  entity: { icon: 'entity', tone: 'core' },
  warning: { icon: 'warning', tone: 'danger' },
  core: { icon: 'core', tone: 'core' },
  cycle: { icon: 'cycle', tone: 'danger' },
  types: { icon: 'types', tone: 'file' },
  possible: { icon: 'possible', tone: 'file' },
} as const satisfies Record<string, Look>;
