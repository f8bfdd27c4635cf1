import type { Size } from '../../games/board.js';
import type { Random } from '../../games/game.js';
import { type Area, type Claim, cellsOf, contains, cross, holds, shareOut } from './areas.js';
import { below } from './source.js';
import { SquareSampler } from './square-sampler.js';

/**
 * Rounds of swaps, with a step for each creature. The slowest case measured is a row crossing a column, both all but full. In 4,000 deals,
 * the shared square favoured one side by 27 points after 4 rounds, by 7 after 8, and by no more than noise (3) after 16.
 */
const MIXING_ROUNDS = 32;
const EMPTY = -1;

/** The squares of a board that creatures may be dealt onto. */
export interface Ground extends Size {
  roomIn(area: Area): number;
  /** In reading order. */
  squaresIn(area: Area): Int32Array;
}

/** Fills `squares` with a square for each creature, crowd after crowd. */
export type Placer = (squares: Int32Array, random: Random) => void;

/** Every placement that fits is as likely as any other. The crowds come with the smallest area first. */
export function placerOf(crowds: readonly Claim[], ground: Ground): Placer {
  const isCrossed = crowds.some((a) => crowds.some((b) => cross(a.area, b.area)));
  return (isCrossed ? mixer : smallestFirst)(crowds, ground);
}

/** If the crowds do not fit: some that together ask for more squares than the `room` in their areas. */
export function overflowOf<Crowd extends Claim>(
  crowds: readonly Crowd[],
  { roomIn }: Ground,
): { crowded: Crowd[]; creatures: number; room: number } | undefined {
  const cells = cellsOf(crowds.map(({ area }) => area));
  const crowded = shareOut(crowds, cells, roomIn).crowded?.map((index) => crowds[index]);
  if (!crowded) return undefined;
  const creatures = crowded.reduce((sum, { count }) => sum + count, 0);
  const room = cells
    .filter((cell) => crowded.some(({ area }) => contains(area, cell)))
    .reduce((sum, cell) => sum + roomIn(cell), 0);
  return { crowded, creatures, room };
}

/** Where zones are apart or nested, each crowd has as many squares left however the smaller ones fell, so this is uniform. */
function smallestFirst(crowds: readonly Claim[], { rows, columns, squaresIn }: Ground): Placer {
  const bags = crowds.map(({ area }) => new SquareSampler(squaresIn(area)));
  const isTaken = new Uint8Array(rows * columns);
  return (squares, random) => {
    let placed = 0;
    crowds.forEach(({ count }, crowd) => {
      for (const end = placed + count; placed < end; placed++) {
        squares[placed] = bags[crowd].drawFree(isTaken, random);
        isTaken[squares[placed]] = 1;
      }
      bags[crowd].refill();
    });
    for (const square of squares) isTaken[square] = 0;
  };
}

/**
 * Where zones cross, whoever was dealt first would get more of the shared squares, or leave the others no room.
 * So this starts from one placement that fits, and tries many swaps, each as likely as the swap back.
 */
function mixer(crowds: readonly Claim[], ground: Ground): Placer {
  const { rows, columns } = ground;
  const cells = cellsOf(crowds.map(({ area }) => area)).filter(
    (cell) => ground.roomIn(cell) > 0 && crowds.some(({ area }) => contains(area, cell)),
  );
  const start = firstPlacement(crowds, cells, ground);
  const listed = new Map(
    [...cells, ...crowds.map(({ area }) => area)].map((area) => [area, ground.squaresIn(area)]),
  );
  const zones = crowds.flatMap(({ count, area }) => new Array<Area>(count).fill(area));
  const occupants = new Int32Array(rows * columns).fill(EMPTY);
  const anyIn = (area: Area, random: Random): number => {
    const squares = listed.get(area) as Int32Array;
    return squares[below(squares.length, random)];
  };
  const mayGo = (from: number, to: number): boolean =>
    occupants[from] === EMPTY || holds(zones[occupants[from]], to, columns);

  function trySwap(squares: Int32Array, a: number, b: number): void {
    if (!mayGo(a, b) || !mayGo(b, a)) return;
    const [first, second] = [occupants[a], occupants[b]];
    occupants[a] = second;
    occupants[b] = first;
    if (first !== EMPTY) squares[first] = b;
    if (second !== EMPTY) squares[second] = a;
  }

  return (squares, random) => {
    squares.set(start);
    for (const [creature, square] of start.entries()) occupants[square] = creature;
    const anyInACell = (): number => anyIn(cells[below(cells.length, random)], random);
    for (let step = 0; step < MIXING_ROUNDS * squares.length; step++) {
      const creature = below(squares.length, random);
      trySwap(squares, squares[creature], anyIn(zones[creature], random));
      // Where crowded zones share only a few squares, the first kind of swap would too seldom free them.
      trySwap(squares, anyInACell(), anyInACell());
    }
    for (const square of squares) occupants[square] = EMPTY;
  };
}

function firstPlacement(crowds: readonly Claim[], cells: readonly Area[], ground: Ground): number[] {
  const left = cells.map((cell) => [...ground.squaresIn(cell)]);
  return shareOut(crowds, cells, ground.roomIn).taken.flatMap((byCell) =>
    byCell.flatMap((count, cell) => left[cell].splice(0, count)),
  );
}
