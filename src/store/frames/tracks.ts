// Where creatures only turn, step forward and change sides, a game is stored as what each of them did, turn by turn.
// A creature's habits repeat, so this deflates to about a ninth of the same game's positions.
import {
  type Board,
  COLUMN_STEP,
  creatureAt,
  facingOf,
  ROW_STEP,
  type Size,
  speciesOf,
  squareOf,
} from '../../games/board.js';

export interface Tracks {
  readonly start: number[];
  /** For each creature of the start, a character a turn. */
  readonly moves: string[];
}

/** A move is 0 to 3 quarter turns, or this. A change of species adds a multiple of `MOVES`. */
const FORWARD = 4;
const MOVES = 5;
const FIRST_CHARACTER = 'a'.charCodeAt(0);
const NONE = -1;

/** Of the boards of successive turns. Undefined if some creature did anything else. */
export function tracksOf([first, ...later]: readonly Board[]): Tracks | undefined {
  const follow = followerOn(first);
  const moves = Array.from(first.creatures, () => '');
  let before = first.creatures;
  for (const { creatures } of later) {
    const after = follow(before, creatures);
    if (!after) return undefined;
    for (let index = 0; index < moves.length; index++)
      moves[index] += moveBetween(before[index], after[index]);
    before = after;
  }
  return { start: [...first.creatures], moves };
}

export function boardsAlong({ start, moves }: Tracks, { rows, columns }: Size): Board[] {
  const turns = [Int32Array.from(start)];
  for (let turn = 0; turn < moves[0]?.length; turn++) {
    turns.push(turns[turn].map((creature, index) => afterMove(creature, moves[index][turn], columns)));
  }
  return turns.map((creatures) => ({ rows, columns, creatures: creatures.sort() }));
}

/**
 * Gives a function that puts a turn's creatures in the order of those that they were. A board does not say who is who,
 * so it finds any matching in which each stayed or stepped forward, by augmenting paths.
 */
function followerOn({
  rows,
  columns,
}: Size): (before: Int32Array, after: Int32Array) => Int32Array | undefined {
  // By square: the creature that is on it now, which of those before is matched with it, and who last asked for it.
  const [occupants, matches, askers] = [0, 1, 2].map(() => new Int32Array(rows * columns).fill(NONE));
  let asker = 0;

  function match(before: Int32Array, index: number): boolean {
    const creature = before[index];
    const ahead = squareAhead(creature, columns);
    return (
      take(before, index, squareOf(creature)) ||
      (facingOf(occupants[ahead]) === facingOf(creature) && take(before, index, ahead))
    );
  }

  function take(before: Int32Array, index: number, square: number): boolean {
    if ((occupants[square] ?? NONE) === NONE || askers[square] === asker) return false;
    askers[square] = asker;
    if (matches[square] !== NONE && !match(before, matches[square])) return false;
    matches[square] = index;
    return true;
  }

  return (before, after) => {
    if (after.length !== before.length) return undefined;
    for (const creature of after) occupants[squareOf(creature)] = creature;
    for (let index = 0; index < before.length; index++, asker++) if (!match(before, index)) return undefined;
    const followed = new Int32Array(after.length);
    for (const creature of after) {
      const square = squareOf(creature);
      followed[matches[square]] = creature;
      occupants[square] = matches[square] = NONE;
    }
    return followed;
  };
}

function moveBetween(before: number, after: number): string {
  const move = squareOf(after) === squareOf(before) ? (facingOf(after) - facingOf(before)) & 3 : FORWARD;
  return String.fromCharCode(FIRST_CHARACTER + move + MOVES * (speciesOf(before) ^ speciesOf(after)));
}

function afterMove(creature: number, character: string, columns: number): number {
  const code = character.charCodeAt(0) - FIRST_CHARACTER;
  const [move, species] = [code % MOVES, speciesOf(creature) ^ Math.floor(code / MOVES)];
  return move === FORWARD
    ? creatureAt(squareAhead(creature, columns), species, facingOf(creature))
    : creatureAt(squareOf(creature), species, (facingOf(creature) + move) & 3);
}

function squareAhead(creature: number, columns: number): number {
  return squareOf(creature) + ROW_STEP[facingOf(creature)] * columns + COLUMN_STEP[facingOf(creature)];
}
