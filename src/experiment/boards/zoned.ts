import { creatureAt, describeSize } from '../../games/board.js';
import type { Random } from '../../games/game.js';
import { grouped, listed, quoted } from '../../input/words.js';
import type { Zone } from '../spec.js';
import {
  type Area,
  areaOf,
  type Claim,
  cellsOf,
  contains,
  cross,
  holds,
  shareOut,
  sizeOf,
  squareIn,
  squaresIn,
} from './areas.js';
import { type Placement, scattered } from './scattered.js';
import { type BoardFault, type BoardSource, below } from './source.js';
import { SquareSampler } from './square-sampler.js';

/**
 * Rounds of swaps, with a step for each creature. The slowest case measured is a row crossing a column, both all but full. In 4,000 deals,
 * the shared square favoured one side by 27 points after 4 rounds, by 7 after 8, and by no more than noise (3) after 16.
 */
const MIXING_ROUNDS = 32;
const EMPTY = -1;

interface Crowd extends Claim {
  readonly name: string;
  readonly species: number;
}

/** Fills `squares` with a square for each creature, crowd after crowd. */
type Placer = (squares: Int32Array, random: Random) => void;

/** Creatures on distinct squares, each in its species' zone, with every such placement as likely as any other. */
export function zoned(placement: Placement, zones: Readonly<Record<string, Zone>>): BoardSource {
  const { rows, columns, drawFacing } = placement;
  const anywhere = scattered(placement);
  const crowds = placement.crowds
    .map(({ name, count }, species): Crowd => {
      const zone = Object.hasOwn(zones, name) ? zones[name] : undefined;
      return { name, count, species, area: areaOf(zone, placement) };
    })
    .filter(({ count }) => count > 0)
    .sort((a, b) => sizeOf(a.area) - sizeOf(b.area));
  return {
    ...anywhere,
    fingerprint: () => [...anywhere.fingerprint(), crowds.map(({ name, area }) => [name, area])],
    fault: () => anywhere.fault() ?? faultIn(crowds, placement),
    open() {
      const isCrossed = crowds.some((a) => crowds.some((b) => cross(a.area, b.area)));
      const place = (isCrossed ? mixer : smallestFirst)(crowds, placement);
      const kinds = crowds.flatMap(({ species, count }) => new Array<number>(count).fill(species));
      const board = { rows, columns, creatures: new Int32Array(kinds.length) };
      return (_, random) => {
        const { creatures } = board;
        place(creatures, random);
        for (let index = 0; index < creatures.length; index++) {
          creatures[index] = creatureAt(creatures[index], kinds[index], drawFacing(random));
        }
        return board;
      };
    },
  };
}

function faultIn(crowds: readonly Crowd[], placement: Placement): BoardFault | undefined {
  const outside = crowds.find(({ area }) => !contains(areaOf(undefined, placement), area));
  if (outside) {
    return {
      path: ['board', 'zones', outside.name],
      problem: `has a zone for ${quoted(outside.name)} that reaches outside ${describeSize(placement)}`,
      hint: 'Rows and columns count from 0.',
    };
  }
  const cells = cellsOf(crowds.map(({ area }) => area));
  const crowded = shareOut(crowds, cells).crowded?.map((index) => crowds[index]);
  if (!crowded) return undefined;
  const creatures = crowded.reduce((sum, { count }) => sum + count, 0);
  const room = cells
    .filter((cell) => crowded.some(({ area }) => contains(area, cell)))
    .reduce((sum, cell) => sum + sizeOf(cell), 0);
  const names = listed(
    crowded.map(({ name }) => quoted(name)),
    'and',
  );
  return {
    path: ['board', 'zones', crowded[0].name],
    problem: `puts ${grouped(creatures)} of ${names} on the ${grouped(room)} squares of ${crowded.length > 1 ? 'their zones' : 'its zone'}`,
    hint: 'Placer fewer creatures, or make the zones larger.',
  };
}

/** Where zones are apart or nested, each crowd has as many squares left however the smaller ones fell, so this is uniform. */
function smallestFirst(crowds: readonly Crowd[], { rows, columns }: Placement): Placer {
  const bags = crowds.map(({ area }) => new SquareSampler(squaresIn(area, columns)));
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
function mixer(crowds: readonly Crowd[], { rows, columns }: Placement): Placer {
  const cells = cellsOf(crowds.map(({ area }) => area)).filter((cell) =>
    crowds.some(({ area }) => contains(area, cell)),
  );
  const start = firstPlacement(crowds, cells, columns);
  const zones = crowds.flatMap(({ count, area }) => new Array<Area>(count).fill(area));
  const occupants = new Int32Array(rows * columns).fill(EMPTY);
  const anyIn = (area: Area, random: Random): number => squareIn(area, below(sizeOf(area), random), columns);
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

function firstPlacement(crowds: readonly Crowd[], cells: readonly Area[], columns: number): number[] {
  const left = cells.map((cell) => [...squaresIn(cell, columns)]);
  return shareOut(crowds, cells).taken.flatMap((byCell) =>
    byCell.flatMap((count, cell) => left[cell].splice(0, count)),
  );
}
