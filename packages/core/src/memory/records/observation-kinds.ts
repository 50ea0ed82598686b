export const OBSERVATION_KINDS = ['note', 'snippet', 'error', 'command', 'qa'] as const;
