// How every engine asks a creature for a decision. A subclass may answer anything, so the answers are checked.

import type { Direction } from '../../board.js';
import { shown } from '../../misuse.js';
import { Beetle } from './beetle.js';
import type { Creature, View } from './creature.js';

export function askToMove(creature: Creature, view: View): Direction | null {
  const way: unknown = creature.move(view);
  if (isWay(way)) return way;
  throw wrongAnswer(creature, 'move', way, 'NORTH, EAST, SOUTH or WEST (0 to 3), or null to stay');
}

export function askToBreed(creature: Creature, turn: number, isEmpty: readonly boolean[]): Direction | null {
  const way: unknown = creature.breed(turn, isEmpty);
  if (isWay(way)) return way;
  throw wrongAnswer(creature, 'breed', way, 'NORTH, EAST, SOUTH or WEST (0 to 3), or null for no child');
}

export function askToStarve(beetle: Beetle, turn: number): boolean {
  const dies: unknown = beetle.starve(turn);
  if (typeof dies === 'boolean') return dies;
  throw wrongAnswer(beetle, 'starve', dies, 'true or false');
}

function isWay(answer: unknown): answer is Direction | null {
  return answer === null || (typeof answer === 'number' && (answer & 3) === answer);
}

function wrongAnswer(creature: Creature, method: string, answer: unknown, wanted: string): Error {
  const given = (typeof answer === 'string' ? 'the text ' : '') + shown(answer);
  const who = creature instanceof Beetle ? 'a beetle' : 'an ant';
  return new Error(`${who}'s ${method} returned ${given}, but must return ${wanted}`);
}
