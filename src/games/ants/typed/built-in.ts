// The course's ant and beetle, without an object for each creature.
import type { AntsRules } from '../rules.js';
import type { Bitboard } from './bitboard.js';
import * as bits from './bits.js';
import type { BeetlePhases, Grid, Phases } from './grid.js';

const { bestWay, firstOf, hasSeveral } = bits;

/** Turns a way round, by exclusive or. */
const OPPOSITE = 2;

export class BuiltInAnts implements Phases {
  constructor(
    private readonly grid: Grid,
    private readonly rules: AntsRules,
  ) {}

  add(cell: number): void {
    this.grid.ants.add(cell);
  }

  move(): void {
    const { grid } = this;
    const { ants, beetles, queue } = grid;
    for (let index = 0, count = ants.lineUpInSightOf(beetles); index < count; index++) {
      const from = queue[index];
      const threats = beetles.nearestWays(beetles.lookFrom(from));
      const to = grid.next(from, hasSeveral(threats) ? farthestFrom(beetles) : firstOf(threats) ^ OPPOSITE);
      if (grid.isFree(to)) ants.move(from, to);
    }
  }

  breed(turn: number): void {
    if (turn % this.rules.ant_breed_every === 0) breed(this.grid, this.grid.ants);
  }
}

export class BuiltInBeetles implements BeetlePhases {
  /** By cell, as a turn. */
  private readonly lastMeal: Int32Array;
  /** The cells of those that will starve in this turn. */
  private readonly starving: number[] = [];

  constructor(
    private readonly grid: Grid,
    private readonly rules: AntsRules,
  ) {
    this.lastMeal = new Int32Array(grid.cells.length);
  }

  add(cell: number, turn: number): void {
    this.grid.beetles.add(cell);
    this.lastMeal[cell] = turn;
  }

  move(turn: number): void {
    const { grid, lastMeal } = this;
    const { ants, beetles, queue } = grid;
    const tooLongAgo = turn - this.rules.beetle_starve_after;
    for (let index = 0, count = beetles.lineUp(); index < count; index++) {
      const from = queue[index];
      const distance = ants.lookFrom(from);
      const prey = ants.nearestWays(distance);
      let to = grid.next(from, hasSeveral(prey) ? breakTie(grid, from, prey, distance) : firstOf(prey));
      if (distance === 1) {
        ants.remove(to);
        lastMeal[from] = turn;
      }
      if (grid.isFree(to)) beetles.move(from, to);
      else to = from;
      lastMeal[to] = lastMeal[from];
      if (lastMeal[to] <= tooLongAgo) this.starving.push(to);
    }
  }

  turnsSinceMeal(cell: number, turn: number): number {
    return turn - this.lastMeal[cell];
  }

  starve(): void {
    const { starving } = this;
    while (starving.length > 0) this.grid.beetles.remove(starving.pop() as number);
  }

  breed(turn: number): void {
    if (turn % this.rules.beetle_breed_every !== 0) return;
    const { grid, lastMeal } = this;
    for (let index = breed(grid, grid.beetles) - 1; index >= 0; index--) lastMeal[grid.queue[index]] = turn;
  }
}

/** A way with nothing in sight is the farthest of all. */
function farthestFrom({ north, east, south, west }: Bitboard): number {
  return bestWay(north, east, south, west);
}

function farthestEdge(grid: Grid, cell: number): number {
  const row = grid.rowOf(cell);
  const column = grid.columnOf(cell);
  return bestWay(row - 1, grid.columns - column, grid.rows - row, column - 1);
}

/** A beetle's way when `ways` have ants at the same distance, or all have none. */
function breakTie(grid: Grid, cell: number, ways: number, distance: number): number {
  if (distance === grid.ants.far) return farthestEdge(grid, cell);
  let best = 0;
  for (let left = ways, most = -1; left !== 0; left &= left - 1) {
    const crowd = grid.antsAround(grid.ahead(cell, firstOf(left), distance));
    if (crowd <= most) continue;
    most = crowd;
    best = firstOf(left);
  }
  return best;
}

/** Returns how many were born, and leaves their cells in the queue. */
function breed(grid: Grid, parents: Bitboard): number {
  const { queue } = grid;
  let born = 0;
  for (let index = 0, count = parents.lineUp(); index < count; index++) {
    const ways = grid.freeWays(queue[index]);
    if (ways === 0) continue;
    const child = grid.next(queue[index], firstOf(ways));
    parents.add(child);
    queue[born++] = child;
  }
  return born;
}
