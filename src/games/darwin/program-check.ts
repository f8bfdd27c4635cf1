import { LIMITS } from '../../input/limits.js';
import { grouped } from '../../input/words.js';
import { AHEADS, type Ahead, isAction, linesAfter, type Program } from './instructions.js';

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
  const reached = reachableLines(program);
  if (AHEADS.some((ahead) => reached[ahead].has(program.length))) {
    return {
      line: program.length - 1,
      problem: 'the program runs past its end',
      hint: `Add \`go ${firstLine}\` after its last instruction.`,
    };
  }
  for (const ahead of AHEADS) {
    const fault = findStall(program, ahead, [...reached[ahead]]);
    if (fault) return fault;
  }
  return undefined;
}

/** What is ahead stays the same within a turn, and may be anything after an action. */
function reachableLines(program: Program): Record<Ahead, Set<number>> {
  const reached: Record<Ahead, Set<number>> = {
    empty: new Set(),
    wall: new Set(),
    same: new Set(),
    enemy: new Set(),
  };
  const pending: [number, Ahead][] = AHEADS.map((ahead) => [0, ahead]);
  for (const [line, ahead] of pending) {
    if (reached[ahead].has(line)) continue;
    reached[ahead].add(line);
    if (line === program.length) continue;
    if (isAction(program[line].operation)) for (const next of AHEADS) pending.push([line + 1, next]);
    for (const next of linesAfter(program, line, ahead)) pending.push([next, ahead]);
  }
  return reached;
}

/** The first action or `if_random` that `line` leads to, or -1 if it loops before reaching one. */
export function nextStop(program: Program, line: number, ahead: Ahead): number {
  let at = line;
  for (let steps = 0; steps < program.length && at < program.length; steps++) {
    const next = linesAfter(program, at, ahead);
    if (next.length !== 1) return at;
    at = next[0];
  }
  return -1;
}

function findStall(program: Program, ahead: Ahead, lines: number[]): Fault | undefined {
  const acting = linesLeadingToAction(program, ahead, lines);
  const looping = lines.filter((line) => !acting.has(line));
  if (looping.length > 0) {
    return {
      line: Math.min(...looping),
      problem: `${FACING[ahead]}, it loops without ever acting`,
      hint: `Every loop needs a hop, left, right or infect.`,
    };
  }
  const line = findSlowCoinLoop(program, ahead, lines);
  if (line === undefined) return undefined;
  return {
    line,
    problem: `${FACING[ahead]}, it would usually toss more than the limit of ${grouped(LIMITS.coinTosses)} coins before it acts`,
    hint: 'Give this loop of if_random a likelier way out.',
  };
}

function linesLeadingToAction(program: Program, ahead: Ahead, lines: number[]): Set<number> {
  const linesBefore = program.map((): number[] => []);
  for (const line of lines) for (const next of linesAfter(program, line, ahead)) linesBefore[next].push(line);
  const leading = new Set(lines.filter((line) => isAction(program[line].operation)));
  for (const line of leading) for (const before of linesBefore[line]) leading.add(before);
  return leading;
}

/** A loop that needs forty heads in a row to exit can end in theory, but would hang a worker in practice. */
function findSlowCoinLoop(program: Program, ahead: Ahead, lines: number[]): number | undefined {
  const coins = lines.filter((line) => program[line].operation === 'if_random').sort((a, b) => a - b);
  const sides = coins.map((coin) =>
    linesAfter(program, coin, ahead).map((line) => nextStop(program, line, ahead)),
  );
  // For each line, the chance that it has led to an action within the tosses so far.
  let chance = Float64Array.from(program, ({ operation }) => Number(isAction(operation)));
  let next = chance.slice();
  for (let tosses = 0; tosses < LIMITS.coinTosses; tosses++) {
    let least = 1;
    for (let index = 0; index < coins.length; index++) {
      next[coins[index]] = (chance[sides[index][0]] + chance[sides[index][1]]) / 2;
      least = Math.min(least, next[coins[index]]);
    }
    if (least >= 0.5) return undefined;
    [chance, next] = [next, chance];
  }
  return coins.find((coin) => chance[coin] < 0.5);
}
