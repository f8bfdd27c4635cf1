export const EXIT = { failure: 1, badInput: 2, notMet: 3, interrupted: 130 } as const;

export const STOP_SIGNALS = ['SIGINT', 'SIGTERM'] as const;

export class Interrupted extends Error {
  constructor(message = 'interrupted. What was played is saved: run the same command again to resume.') {
    super(message);
  }
}
