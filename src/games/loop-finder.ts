/** Most games are decided before this turn, and so pay nothing. */
const FIRST_CHECK = 60;
const LEAST_TURNS_BETWEEN_CHECKS = 12;
/** A state is remembered until the run is this many times as long, so a loop of any length is found in the end. */
const GROWTH = 1.25;

/** What a `LoopFinder` needs of a board that always plays the same way. */
export interface Watched {
  readonly counts: Int32Array;
  /** All that decides the later turns, but for the turn's number. It is valid until the next call. */
  state(): Int32Array;
}

/**
 * Finds that a run has come back to an earlier state. It looks only at fixed turns, the same on every engine,
 * so all find the same loops. Results depend on these turns, and docs/methods.md states them.
 */
export class LoopFinder {
  /** The turn after which `check` is due. It is past the last turn once there is no more to check. */
  nextCheck = 0;
  private readonly interval: number;
  private rememberedTurn = 0;
  private counts = new Int32Array(0);
  private state = new Int32Array(0);

  /** The rules treat turns alike if they are `rulePeriod` apart. */
  constructor(
    rulePeriod: number,
    private readonly lastTurn: number,
  ) {
    this.interval = roundedUp(LEAST_TURNS_BETWEEN_CHECKS, Math.min(rulePeriod, lastTurn + 1));
  }

  startRun(): void {
    const first = roundedUp(FIRST_CHECK, this.interval);
    this.rememberedTurn = 0;
    this.nextCheck = first + this.interval <= this.lastTurn ? first : this.lastTurn + 1;
  }

  /** Returns the turns that the loop takes, or 0 if it finds none. */
  check(watched: Watched): number {
    const turn = this.nextCheck;
    if (
      this.rememberedTurn > 0 &&
      areEqual(watched.counts, this.counts) &&
      areEqual(watched.state(), this.state)
    ) {
      this.nextCheck = this.lastTurn + 1;
      return turn - this.rememberedTurn;
    }
    this.nextCheck += this.interval;
    if (turn >= GROWTH * this.rememberedTurn && this.nextCheck <= this.lastTurn) {
      this.rememberedTurn = turn;
      this.counts = copied(watched.counts, this.counts);
      this.state = copied(watched.state(), this.state);
    }
    return 0;
  }
}

function roundedUp(value: number, multipleOf: number): number {
  return Math.ceil(value / multipleOf) * multipleOf;
}

function areEqual(a: Int32Array, b: Int32Array): boolean {
  for (let index = 0; index < a.length; index++) if (a[index] !== b[index]) return false;
  return true;
}

/** Uses `spare` if it is of the right length. */
function copied(values: Int32Array, spare: Int32Array<ArrayBuffer>): Int32Array<ArrayBuffer> {
  if (spare.length !== values.length) return values.slice();
  spare.set(values);
  return spare;
}
