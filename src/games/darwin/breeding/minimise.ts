import { AHEADS } from '../instructions.js';
import { doesNothing, isToss, type Move, type StateTable, type Toss } from './state-table.js';

/**
 * For each state, the first that behaves as it does. This is Moore's algorithm: all states start as one,
 * and are told apart by their moves until no more can be.
 */
export function equivalentStates(table: StateTable): number[] {
  let firsts = table.map(() => 0);
  for (;;) {
    const behaviours = new Behaviours(firsts);
    const rows = table.map((moves) => moves.map((move, ahead) => behaviours.of(move, ahead)).join());
    const refined = rows.map((row) => rows.indexOf(row));
    if (refined.every((first, state) => first === firsts[state])) return firsts;
    firsts = refined;
  }
}

/** Numbers moves, so that two have the same number only if they behave alike. */
export class Behaviours {
  private readonly numbers = new Map<string, number>();
  private readonly tosses = AHEADS.map(() => new Map<Toss, number>());

  /** `firsts` says which states count as one. */
  constructor(private readonly firsts: readonly number[]) {}

  of(move: Move, ahead: number): number {
    if (!isToss(move)) {
      return this.numberOf(
        `${doesNothing(move.action, ahead) ? 'wait' : move.action} ${this.firsts[move.next]}`,
      );
    }
    const tosses = this.tosses[ahead];
    const known = tosses.get(move);
    if (known !== undefined) return known;
    // A loop of tosses that comes back here finds a number that is like no other.
    tosses.set(move, this.numberOf(`loop ${this.numbers.size}`));
    const [heads, tails] = [this.of(move.heads, ahead), this.of(move.tails, ahead)];
    const number = heads === tails ? heads : this.numberOf(`toss ${heads} ${tails}`);
    tosses.set(move, number);
    return number;
  }

  private numberOf(description: string): number {
    const number = this.numbers.get(description) ?? this.numbers.size;
    this.numbers.set(description, number);
    return number;
  }
}
