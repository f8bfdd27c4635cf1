import { NOBODY } from '../../../stats/outcomes.js';
import type { Supervisor } from '../../game.js';
import { shown } from '../../misuse.js';
import { Chance } from '../chance.js';
import type { Definition } from '../definition.js';
import type { Position } from '../position.js';
import type { Chooser } from '../run.js';
import { checksumOf } from './checksum.js';
import type { Policy } from './player.js';
import { Snapshot } from './snapshot.js';

const CHECKED_SCORES = 64;

/** The game did not do the same when it was played again. */
export class Unrepeatable extends Error {}

export interface Playout {
  /** Whose it is. */
  readonly side: number;
  /** The chance from the choice in question on is seeded from this. */
  readonly seeds: Chance;
  readonly policy: Policy;
  readonly lastTurn: number;
  /** Whether each turn gets the whole time limit. */
  readonly isTimed: boolean;
}

/**
 * Tries options in a second world. It restores the turn's start there and calls the game again, giving back the turn's
 * choices and chance so far. That rebuilds the game's local variables, so a choice can be anywhere.
 */
export class LookAhead implements Chooser {
  /** The choices of the real turn so far. */
  readonly picks: number[] = [];
  /** Whether the real turn has been tried in the copy. */
  isUsed = false;
  private readonly snapshot: Snapshot;
  private readonly copy: Position;
  /** For the choices that are made at random, so that they do not shift the world's chance. */
  private readonly picker = new Chance();
  private real!: Position;
  private scoredSide: number | undefined;
  private scoresToCheck = CHECKED_SCORES;
  // Of the playout in hand.
  private playout: Playout | undefined;
  private given = 0;
  private isPastChoice = false;
  private policy: Policy | undefined;

  constructor(
    private readonly definition: Definition,
    private readonly supervisor: Supervisor,
    open: (chooser: Chooser) => Position,
  ) {
    this.copy = open(this);
    this.snapshot = new Snapshot(this.copy);
  }

  /** Call it as each real turn begins. */
  beginTurn(real: Position): void {
    this.real = real;
    this.snapshot.take(real);
    this.picks.length = 0;
    this.isUsed = false;
  }

  play(playout: Playout): Position {
    const { copy, supervisor, real } = this;
    const { run } = copy;
    const { lastTurn, isTimed } = playout;
    const isWon = real.winner !== NOBODY;
    this.isUsed = true;
    this.start(playout);
    try {
      if (isTimed) supervisor.enter(run.turn);
      copy.playTurn(this.guessAfterSetup);
      if (!this.isPastChoice) throw new Unrepeatable();
      while (run.turn < lastTurn && !copy.isOver(isWon ? 'last_turn' : 'decided')) {
        supervisor.enter(++run.turn);
        copy.playTurn();
      }
    } catch (error) {
      supervisor.enter(
        `${run.turn > 0 ? `turn ${run.turn}` : 'the setup'} of a playout for ${this.nameOf(playout.side)}`,
      );
      throw error;
    } finally {
      this.end();
    }
    return copy;
  }

  scoreOf(copy: Position, side: number): number | undefined {
    const { score } = this.definition;
    if (!score) return undefined;
    this.scoredSide = side;
    this.divert();
    const value = score(copy.world, this.nameOf(side));
    this.end();
    if (typeof value === 'number' && Number.isFinite(value)) return value;
    throw new Error(`score gave ${shown(value)}; it must give a finite number`);
  }

  /**
   * Whether the whole turn, played in the copy with the real choices, ends as the real one has. The first turns are
   * played twice for their score, which may be all that shows a variable of the module.
   */
  repeatsTurn(): boolean {
    if (!this.endsAsReal()) return false;
    if (this.scoredSide === undefined || this.copy.winner !== NOBODY || this.scoresToCheck === 0) return true;
    this.scoresToCheck--;
    const first = this.scoreIfAny(this.scoredSide);
    return this.endsAsReal() && this.scoreIfAny(this.scoredSide) === first;
  }

  choose(side: number, options: readonly unknown[], name: string | undefined): number {
    if (!this.isPastChoice) {
      if (this.given < this.picks.length) return this.giveBack(options);
      this.reachChoice();
    }
    const { policy } = this;
    if (policy === undefined) return this.picker.below(options.length);
    const pick = policy.pick(side, options, name);
    if (!policy.advance()) this.policy = undefined;
    return pick;
  }

  chooseTogether(
    sides: readonly number[],
    options: readonly (readonly unknown[])[],
    name: string | undefined,
  ): number[] {
    if (!this.isPastChoice) {
      if (this.given < this.picks.length) return options.map((own) => this.giveBack(own));
      this.reachChoice();
    }
    const { policy, picker } = this;
    const picks = sides.map(
      (side, at) => policy?.pick(side, options[at], name) ?? picker.below(options[at].length),
    );
    if (!policy?.advance()) this.policy = undefined;
    return picks;
  }

  /** An index for a policy that has no opinion. */
  atRandom(options: readonly unknown[]): number {
    return this.picker.below(options.length);
  }

  private endsAsReal(): boolean {
    this.start(undefined);
    try {
      this.copy.playTurn();
      return checksumOf(this.copy) === checksumOf(this.real);
    } catch {
      return false;
    } finally {
      this.end();
    }
  }

  /** No player has asked for this position's score, so it need not have one. */
  private scoreIfAny(side: number): number | undefined {
    try {
      return this.scoreOf(this.copy, side);
    } catch {
      this.end();
      return undefined;
    }
  }

  private start(playout: Playout | undefined): void {
    this.snapshot.restore();
    this.playout = playout;
    this.given = 0;
    this.isPastChoice = false;
    this.divert();
  }

  private divert(): void {
    this.supervisor.random = this.copy.draw;
    this.supervisor.isQuiet = true;
  }

  private end(): void {
    this.supervisor.random = this.real.draw;
    this.supervisor.isQuiet = false;
  }

  private giveBack(options: readonly unknown[]): number {
    const pick = this.picks[this.given++];
    if (!(pick < options.length)) throw new Unrepeatable();
    return pick;
  }

  /** From here on, nothing of the run's own chance is left. */
  private reachChoice(): void {
    const { playout, copy } = this;
    if (!playout) throw new Unrepeatable();
    this.isPastChoice = true;
    this.policy = playout.policy;
    copy.run.chance.reseed(playout.seeds);
    this.picker.reseed(playout.seeds);
    if (copy.run.turn > 0) this.guess(playout.side);
  }

  private readonly guessAfterSetup = (): void => {
    if (this.playout && this.isPastChoice) this.guess(this.playout.side);
  };

  private guess(side: number): void {
    const { guess } = this.definition;
    if (!guess) return;
    // It may change the world, but not ask for a choice.
    this.copy.run.lockedBy = 'by guess';
    const { world } = this.copy;
    const result: unknown = guess(world, this.nameOf(side));
    if (isNewState(result, world.state))
      throw new Error(
        'guess returned a new state, which hides nothing; assign to `world.state`, or to its parts',
      );
    this.copy.run.lockedBy = undefined;
  }

  private nameOf(side: number): string {
    return this.copy.run.population.groups[side].species;
  }
}

/** A short arrow function returns whatever it assigned, so only an object with all the state's keys is taken for a slip. */
function isNewState(result: unknown, state: unknown): boolean {
  if (typeof result !== 'object' || result === null || result === state || Array.isArray(result))
    return false;
  const keys = Object.keys(state ?? {});
  const isPart = Object.values(state ?? {}).includes(result);
  return keys.length > 0 && !isPart && keys.every((key) => Object.hasOwn(result, key));
}
