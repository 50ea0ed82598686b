import type { Progress } from '@cograph/core';

const INTERVAL_MS = 100;

export interface ProgressNotice {
  progress: number;
  total?: number;
  message: string;
}

/** The library counts each phase from zero, and the protocol wants one number that only rises. */
export function risingProgress(send: (notice: ProgressNotice) => void): (progress: Progress) => void {
  let currentPhase = '';
  let phaseStart = 0;
  let sent = 0;
  let sentAt = 0;
  return ({ phase, done, total }) => {
    if (phase === currentPhase && Date.now() - sentAt < INTERVAL_MS) return;
    if (phase !== currentPhase) phaseStart = sent;
    currentPhase = phase;
    sentAt = Date.now();
    sent = Math.max(sent + 1, phaseStart + done);
    if (total === 0) send({ progress: sent, message: phase });
    else send({ progress: sent, total: Math.max(sent, phaseStart + total), message: `${phase} ${done}/${total}` });
  };
}
