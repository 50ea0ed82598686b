// The only way in which the page makes elements. A string always becomes a text node, never markup.
import { ICONS, type IconName } from './icons.js';

export type Child = Node | string | false | undefined;

export function el<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...present(children));
  return element;
}

export const present = (children: Child[]): (Node | string)[] =>
  children.filter((child): child is Node | string => Boolean(child));

export function withAttributes<T extends Element>(
  element: T,
  attributes: Record<string, string | number | boolean>,
): T {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

export function button(className: string, onClick: () => void, ...children: Child[]): HTMLButtonElement {
  const element = el('button', className, ...children);
  element.addEventListener('click', onClick);
  return element;
}

export function icon(name: IconName): SVGElement {
  const create = (tag: string): SVGElement => document.createElementNS('http://www.w3.org/2000/svg', tag);
  const svg = withAttributes(create('svg'), { class: 'icon', viewBox: '0 0 16 16', 'aria-hidden': true });
  svg.append(withAttributes(create('path'), { d: ICONS[name] }));
  return svg;
}

export const iconButton = (name: IconName, label: string, onClick: () => void): HTMLButtonElement =>
  withAttributes(button('tool', onClick, icon(name)), { 'aria-label': label, title: label });
