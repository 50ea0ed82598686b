// The verdict, which stays above the panel whatever is selected.
import type { Unknown } from '@cograph/core';
import { el, icon, withAttributes } from '../dom.js';
import type { ImpactModel } from './model.js';

function incompleteNotice({ path, line, reason }: Unknown): HTMLElement {
  const notice = el(
    'section',
    'notice',
    el('h2', 'notice-title tone-danger', icon('warning'), 'This answer is incomplete'),
    el('p', '', el('span', 'place', `${path}:${line}`), ` ${reason}`),
  );
  return withAttributes(notice, { 'aria-label': 'Incomplete' });
}

export function riskBanner({ answer: { risk, complete, unknowns }, title }: ImpactModel): HTMLElement {
  const gap = complete ? undefined : unknowns[0];
  // The risk may give the same sentence as a reason, and the panel needs the room.
  const reasons = risk.reasons.filter((reason) => !gap || !reason.endsWith(gap.reason));
  const meter = el('div', 'meter');
  meter.style.setProperty('--score', `${risk.score}%`);
  const banner = el(
    'section',
    `risk risk-${risk.level}`,
    el('h1', '', title),
    el('p', 'verdict', el('b', '', `${risk.level} risk`), el('span', '', el('b', '', String(risk.score)), ' / 100')),
    meter,
    gap && incompleteNotice(gap),
    el('ul', 'reasons', ...reasons.map((reason) => el('li', '', reason))),
  );
  return withAttributes(banner, { 'aria-label': 'Risk' });
}
