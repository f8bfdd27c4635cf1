import type { Setup } from '../game.js';
import type { Program } from './instructions.js';
import { readSpecies } from './species-file.js';

const MAX_REMEMBERED = 512;

/** Batch after batch brings the same programs, and checking a long one takes milliseconds. */
const remembered = new Map<string, Program>();

/** Programs travel as text and are checked again here, so that none reaches an engine unchecked. */
export function programsOf({ species }: Setup): Program[] {
  if (remembered.size > MAX_REMEMBERED) remembered.clear();
  return species.map(({ name, program: text = '' }) => {
    const program = remembered.get(text) ?? readSpecies({ name, text });
    remembered.set(text, program);
    return program;
  });
}
