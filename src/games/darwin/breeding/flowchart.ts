import { type Action, AHEADS, type Control, type Operation } from '../instructions.js';
import { EMPTY, ENEMY, SAME, WALL } from '../step-codes.js';
import { Behaviours, equivalentStates } from './minimise.js';
import { type Act, doesNothing, isToss, type Move, type StateTable, type Toss } from './state-table.js';

/** An instruction that has no line yet. */
export interface Box {
  readonly operation: Exclude<Operation, 'go'>;
  /** Where a test or a toss may jump. */
  target?: Box;
  /** What follows if it does not jump. */
  next: Box;
}

/** The course has no `if_same`, so a creature's own species is what is left when these fail. */
const TESTS: readonly { operation: Exclude<Control, 'go'>; ahead: number }[] = [
  { operation: 'if_enemy', ahead: ENEMY },
  { operation: 'if_empty', ahead: EMPTY },
  { operation: 'if_wall', ahead: WALL },
];

/** The first box of a flowchart that behaves as the table does. What several states do alike is drawn once. */
export function flowchartOf(table: StateTable): Box {
  return new Flowchart(table).draw();
}

class Flowchart {
  private readonly firsts: number[];
  private readonly behaviours: Behaviours;
  private readonly boxes = new Map<string, Box>();
  private readonly numbers = new Map<Box, number>();
  private readonly tosses = AHEADS.map(() => new Map<Toss, Box>());
  /** The actions so far, with the state that follows each. */
  private readonly actions = new Map<Box, number>();

  constructor(private readonly table: StateTable) {
    this.firsts = equivalentStates(table);
    this.behaviours = new Behaviours(this.firsts);
  }

  draw(): Box {
    const first = this.state(0);
    for (const [box, state] of this.actions) box.next = this.state(state);
    return first;
  }

  private state(state: number): Box {
    const moves = this.table[state];
    const boxes = moves.map((move, ahead) => this.move(move, ahead, moves));
    return TESTS.filter(({ ahead }) => boxes[ahead] !== boxes[SAME]).reduceRight(
      (next, { operation, ahead }) => this.jump({ operation, target: boxes[ahead], next }),
      boxes[SAME],
    );
  }

  private move(move: Move, ahead: number, row: readonly Move[]): Box {
    if (isToss(move)) return this.toss(move, ahead, row);
    const operation = doesNothing(move.action, ahead) ? this.wayToWait(move, ahead, row) : move.action;
    const next = this.firsts[move.next];
    const box = this.shared(`${operation} ${next}`, { operation } as Box);
    this.actions.set(box, next);
    return box;
  }

  /** A blocked hop and an infection of nobody both wait. The one that the state takes anyway needs no test. */
  private wayToWait({ next }: Act, ahead: number, row: readonly Move[]): Action {
    if (ahead === EMPTY) return 'infect';
    const does = (action: Action, facing: number): boolean =>
      this.behaviours.of(row[facing], facing) === this.behaviours.of({ action, next }, facing);
    return ahead === ENEMY || does('hop', EMPTY) || does('hop', ENEMY) ? 'hop' : 'infect';
  }

  private toss(toss: Toss, ahead: number, row: readonly Move[]): Box {
    const drawn = this.tosses[ahead];
    const known = drawn.get(toss);
    if (known) return known;
    // It is noted first, since a loop of tosses comes back to it.
    const box = { operation: 'if_random' } as Box;
    drawn.set(toss, box);
    const [target, next] = [toss.heads, toss.tails].map((move) => this.move(move, ahead, row));
    Object.assign(box, { target, next });
    const outcomes = new Set([target, next].filter((outcome) => outcome !== box));
    drawn.set(toss, outcomes.size === 1 ? [...outcomes][0] : this.jump(box));
    return drawn.get(toss) as Box;
  }

  private jump(box: Box): Box {
    return this.shared(
      `${box.operation} ${this.numberOf(box.target as Box)} ${this.numberOf(box.next)}`,
      box,
    );
  }

  private shared(key: string, box: Box): Box {
    if (!this.boxes.has(key)) this.boxes.set(key, box);
    return this.boxes.get(key) as Box;
  }

  private numberOf(box: Box): number {
    if (!this.numbers.has(box)) this.numbers.set(box, this.numbers.size);
    return this.numbers.get(box) as number;
  }
}
