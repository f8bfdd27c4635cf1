import { LIMITS } from '../../input/limits.js';
import { grouped } from '../../input/words.js';
import { type Aheads, ANYTHING, acts, type Flow, flowOf, nextStop, tosses } from './control-flow.js';
import { AHEADS, type Ahead, type Program } from './instructions.js';

export interface Fault {
  /** The instruction at fault, counted from 0. */
  readonly line: number;
  readonly problem: string;
  readonly hint: string;
}

const FACING: Record<Ahead, string> = {
  empty: 'facing an empty square',
  wall: 'facing a wall',
  same: 'facing its own species',
  enemy: 'facing an enemy',
};

/**
 * A program is sound if, whatever is ahead, every line that it can reach leads to an action.
 * `firstLine` is the number that its author gives the first instruction, for the messages.
 */
export function findFault(program: Program, firstLine = 0): Fault | undefined {
  const stray = program.findIndex(({ target = 0 }) => !(Number.isInteger(target) && program[target]));
  if (stray >= 0) {
    return {
      line: stray,
      problem: `there is no instruction ${(program[stray].target ?? 0) + firstLine}`,
      hint: `This program's instructions are numbered ${firstLine} to ${program.length - 1 + firstLine}.`,
    };
  }
  const flow = flowOf(program);
  const reached = reachedWith(flow);
  if (reached[program.length] !== 0) {
    return {
      line: program.length - 1,
      problem: 'the program runs past its end',
      hint: `Add \`go ${firstLine}\` after its last instruction.`,
    };
  }
  const acting = actingWith(flow);
  for (let ahead = 0; ahead < AHEADS.length; ahead++) {
    const facing = FACING[AHEADS[ahead]];
    const looping = reached.findIndex((aheads, line) => aheads & ~acting[line] & (1 << ahead));
    if (looping >= 0) {
      return {
        line: looping,
        problem: `${facing}, it loops without ever acting`,
        hint: `Every loop needs a hop, left, right or infect.`,
      };
    }
    const coin = findSlowCoinLoop(flow, ahead, reached);
    if (coin !== undefined) {
      return {
        line: coin,
        problem: `${facing}, it would usually toss more than the limit of ${grouped(LIMITS.coinTosses)} coins before it acts`,
        hint: 'Give this loop of if_random a likelier way out.',
      };
    }
  }
  return undefined;
}

/** For each line, and for the end: what may be ahead when it is reached. That can change only after an action. */
function reachedWith(flow: Flow): Aheads[] {
  const reached = new Array<Aheads>(flow.length + 1).fill(0);
  const pending: number[] = [];
  const reach = (line: number, aheads: Aheads): void => {
    if ((aheads & ~reached[line]) === 0) return;
    reached[line] |= aheads;
    if (line < flow.length) pending.push(line);
  };
  reach(0, ANYTHING);
  for (const line of pending) {
    const ways = flow[line];
    reach(line + 1, acts(ways) ? ANYTHING : reached[line] & ways.continues);
    reach(ways.target, reached[line] & ways.jumps);
  }
  return reached;
}

/** For each line, and for the end: with what ahead it can lead to an action. */
function actingWith(flow: Flow): Aheads[] {
  const acting = new Array<Aheads>(flow.length + 1).fill(0);
  for (let hasGrown = true; hasGrown; ) {
    hasGrown = false;
    for (let line = flow.length - 1; line >= 0; line--) {
      const ways = flow[line];
      const aheads = acts(ways)
        ? ANYTHING
        : (ways.jumps & acting[ways.target]) | (ways.continues & acting[line + 1]);
      hasGrown ||= aheads !== acting[line];
      acting[line] = aheads;
    }
  }
  return acting;
}

/** A loop that needs forty heads in a row to exit can end in theory, but would hang a worker in practice. */
function findSlowCoinLoop(flow: Flow, ahead: number, reached: readonly Aheads[]): number | undefined {
  const coins: { line: number; tails: number; heads: number }[] = [];
  flow.forEach((ways, line) => {
    if (!tosses(ways) || !(reached[line] & (1 << ahead))) return;
    coins.push({ line, tails: nextStop(flow, line + 1, ahead), heads: nextStop(flow, ways.target, ahead) });
  });
  // For each line, the chance that it has led to an action within the tosses so far.
  let chance = flow.map((ways): number => (acts(ways) ? 1 : 0));
  let next = chance.slice();
  for (let toss = 0; toss < LIMITS.coinTosses; toss++) {
    let least = 1;
    for (const { line, tails, heads } of coins) {
      next[line] = (chance[tails] + chance[heads]) / 2;
      least = Math.min(least, next[line]);
    }
    if (least >= 0.5) return undefined;
    [chance, next] = [next, chance];
  }
  return coins.find(({ line }) => chance[line] < 0.5)?.line;
}
