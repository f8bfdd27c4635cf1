import { expect } from 'vitest';
import { resolveGame } from '../../src/games/index.js';
import { inWords } from '../../src/wording/labels.js';
import { tuneWording } from '../../src/wording/tune.js';

/** The sentences of a study's answer, one a line, after checking that they are at most three. */
export function said({ sentences }) {
  expect(sentences.length).toBeLessThanOrEqual(3);
  for (const sentence of sentences) expect(sentence).toMatch(/^(?!.*(\. |undefined|NaN|false)).*\.$/);
  return sentences.join('\n');
}

export function saidOfTuned(tuned) {
  return said(tuneWording(tuned, inWords({ game: resolveGame('ants') })));
}
