// Users' ants and beetles: an object for each creature, which is asked for every decision as `ArmyOfAnts` asks.
import type { Ant } from '../reference/ant.js';
import type { Beetle } from '../reference/beetle.js';
import { type Creature, type CreatureClass, newborn } from '../reference/creature.js';
import { askToBreed, askToMove, askToStarve } from '../reference/decisions.js';
import type { AntsRules } from '../rules.js';
import type { Bitboard } from './bitboard.js';
import type { BeetlePhases, Grid, Phases } from './grid.js';
import { IS_EMPTY, prepareSights, viewFrom } from './view.js';

abstract class OwnSpecies<Member extends Creature> implements Phases {
  /** By cell. Where the bitboard has no creature, what is left here is never read. */
  protected readonly members: Member[];

  constructor(
    protected readonly grid: Grid,
    private readonly bitboard: Bitboard,
    private readonly rules: AntsRules,
    private readonly kind: CreatureClass<Member>,
  ) {
    prepareSights(grid);
    this.members = new Array(grid.cells.length);
  }

  add(cell: number, turn: number): void {
    this.members[cell] = newborn(this.kind, this.rules, turn);
    this.bitboard.add(cell);
  }

  abstract move(turn: number): void;

  breed(turn: number): void {
    const { grid, members } = this;
    for (let index = 0, count = this.bitboard.lineUp(); index < count; index++) {
      const cell = grid.queue[index];
      const free = grid.freeWays(cell);
      const way = askToBreed(members[cell], turn, IS_EMPTY[free]);
      if (way !== null && (free >> way) & 1) this.add(grid.next(cell, way), turn);
    }
  }

  protected stepIfFree(from: number, to: number): void {
    if (!this.grid.isFree(to)) return;
    this.bitboard.move(from, to);
    this.members[to] = this.members[from];
  }
}

export class OwnAnts extends OwnSpecies<Ant> {
  constructor(grid: Grid, rules: AntsRules, kind: CreatureClass<Ant>) {
    super(grid, grid.ants, rules, kind);
  }

  move(): void {
    const { grid, members } = this;
    for (let index = 0, count = grid.ants.lineUp(); index < count; index++) {
      const from = grid.queue[index];
      const way = askToMove(members[from], viewFrom(grid, from, grid.beetles));
      if (way !== null) this.stepIfFree(from, grid.next(from, way));
    }
  }
}

export class OwnBeetles extends OwnSpecies<Beetle> implements BeetlePhases {
  constructor(grid: Grid, rules: AntsRules, kind: CreatureClass<Beetle>) {
    super(grid, grid.beetles, rules, kind);
  }

  move(turn: number): void {
    const { grid, members } = this;
    for (let index = 0, count = grid.beetles.lineUp(); index < count; index++) {
      const from = grid.queue[index];
      const way = askToMove(members[from], viewFrom(grid, from, grid.ants));
      if (way === null) continue;
      const to = grid.next(from, way);
      if (grid.hasAnt(to)) {
        members[from].eat(turn);
        grid.ants.remove(to);
      }
      this.stepIfFree(from, to);
    }
  }

  turnsSinceMeal(cell: number, turn: number): number {
    return this.members[cell].turnsSinceMeal(turn);
  }

  starve(turn: number): void {
    const { grid, members } = this;
    for (let index = 0, count = grid.beetles.lineUp(); index < count; index++) {
      const cell = grid.queue[index];
      if (askToStarve(members[cell], turn)) grid.beetles.remove(cell);
    }
  }
}
