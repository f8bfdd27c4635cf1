import { LIMITS } from '../../input/limits.js';
import type { Setup } from '../game.js';
import { type Instruction, isAction, OPERATIONS, type Program } from './instructions.js';
import { findFault } from './program-check.js';
import { readSpecies } from './species-file.js';

const MAX_REMEMBERED = 512;

/** Batch after batch brings the same programs, and checking a long one takes milliseconds. */
const remembered = new Map<string, Program>();

/** Programs travel as text and are checked again here, so that none reaches an engine unchecked. */
export function programsOf({ species }: Setup): Program[] {
  if (remembered.size > MAX_REMEMBERED) remembered.clear();
  return species.map(({ name, program: text = '' }) => {
    const program = remembered.get(text) ?? readClean(text) ?? readSpecies({ name, text });
    remembered.set(text, program);
    return program;
  });
}

/** Reads a sound program that is just as `writeProgram` wrote it, far faster than `readSpecies` would. */
function readClean(text: string): Program | undefined {
  const program: Instruction[] = [];
  const cleanLine = /(\d+): ([a-z_]+)(?: (\d+))?\n/y;
  while (cleanLine.lastIndex < text.length && program.length < LIMITS.programLines) {
    const [, line, word, target] = cleanLine.exec(text) ?? [];
    const operation = OPERATIONS.find((known) => known === word);
    if (!operation || Number(line) !== program.length || isAction(operation) !== (target === undefined))
      return undefined;
    program.push(target === undefined ? { operation } : { operation, target: Number(target) });
  }
  return text !== '' && cleanLine.lastIndex === text.length && !findFault(program) ? program : undefined;
}
