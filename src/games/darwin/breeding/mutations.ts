import { type Action, AHEADS } from '../instructions.js';
import { EMPTY, ENEMY, SAME, WALL } from '../steps.js';
import type { Dice } from './dice.js';
import { type Act, isToss, type Move, mirrored, type StateTable, stepTo } from './state-table.js';

/** Changes a table at random. It replaces moves and never alters one, since cells may share them. */
type Mutation = (table: StateTable, dice: Dice) => void;

/** The actions to draw from, by what is ahead. One of each list waits, but nothing beats infecting an enemy. */
const LIKELY_ACTIONS: Record<number, readonly Action[]> = {
  [EMPTY]: ['hop', 'hop', 'left', 'right', 'infect'],
  [WALL]: ['left', 'left', 'left', 'right', 'right', 'right', 'infect'],
  [SAME]: ['left', 'left', 'right', 'right', 'infect'],
  [ENEMY]: ['infect'],
};

/** The cells of a state that may change together. */
const CELLS: readonly (readonly number[])[] = [
  ...[EMPTY, EMPTY, EMPTY, WALL, WALL, SAME, SAME, SAME, ENEMY, ENEMY].map((ahead) => [ahead]),
  [WALL, SAME],
  [EMPTY, WALL, SAME],
];

const SIDES = ['heads', 'tails'] as const;

const SIMPLIFICATIONS: readonly Mutation[] = [mergeStates, copyCell, dropToss];

const MUTATIONS: readonly Mutation[] = (
  [
    [changeAction, 4],
    [changeNext, 4],
    [changeMove, 2],
    [splitState, 3],
    [insertStep, 2],
    [changeStart, 1],
    [addToss, 1],
    [mirror, 1],
    [simplify, 2],
  ] as const
).flatMap(([mutation, weight]) => new Array<Mutation>(weight).fill(mutation));

export function mutate(table: StateTable, dice: Dice): void {
  dice.pick(MUTATIONS)(table, dice);
}

/** A change that tends to shorten the program. */
export function simplify(table: StateTable, dice: Dice): void {
  dice.pick(SIMPLIFICATIONS)(table, dice);
}

function changeAction(table: StateTable, dice: Dice): void {
  const cells = dice.pick(CELLS);
  const action = dice.pick(LIKELY_ACTIONS[cells[0]]);
  changeCells(dice.pick(table), cells, dice, ({ next }) => ({ action, next }));
}

function changeNext(table: StateTable, dice: Dice): void {
  const next = dice.below(table.length);
  changeCells(dice.pick(table), dice.pick(CELLS), dice, ({ action }) => ({ action, next }));
}

function changeMove(table: StateTable, dice: Dice, moves = dice.pick(table)): void {
  const cells = dice.pick(CELLS);
  const act = { action: dice.pick(LIKELY_ACTIONS[cells[0]]), next: dice.below(table.length) };
  changeCells(moves, cells, dice, () => act);
}

/** One way into a state leads to a changed copy of it instead. */
function splitState(table: StateTable, dice: Dice): void {
  const copy = table.length;
  changeCells(dice.pick(table), dice.pick(CELLS), dice, ({ action, next }) => {
    table[copy] ??= dice.chance(0.5) ? [...table[next]] : redirected(table[next], next, copy);
    return { action, next: copy };
  });
  changeMove(table, dice, table[copy]);
}

/** One more turn between two states. */
function insertStep(table: StateTable, dice: Dice): void {
  const step = table.length;
  changeCells(dice.pick(table), dice.pick(CELLS), dice, ({ action, next }) => {
    table[step] ??= stepTo(next, dice.pick(LIKELY_ACTIONS[EMPTY]));
    return { action, next: step };
  });
}

/** The first state matters more than most, since every victim starts there. */
function changeStart(table: StateTable, dice: Dice): void {
  const moved = table.push(table[0]) - 1;
  for (const [state, moves] of table.entries()) table[state] = redirected(moves, 0, moved);
  const state = 1 + dice.below(moved);
  table[0] = dice.chance(0.5) ? stepTo(state, dice.pick(LIKELY_ACTIONS[EMPTY])) : [...table[state]];
}

function addToss(table: StateTable, dice: Dice): void {
  const cells = dice.pick(CELLS);
  const action = dice.pick(LIKELY_ACTIONS[cells[0]]);
  const state = dice.chance(0.5) ? dice.below(table.length) : undefined;
  changeCells(dice.pick(table), cells, dice, (act) => ({
    heads: { action, next: state ?? act.next },
    tails: act,
  }));
}

/** Swaps left and right, in one state or in all. No series of small changes could, without getting worse on the way. */
function mirror(table: StateTable, dice: Dice): void {
  for (const state of dice.chance(0.5) ? table.keys() : [dice.below(table.length)]) {
    table[state] = mapActs(table[state], ({ action, next }) => ({ action: mirrored(action), next }));
  }
}

function mergeStates(table: StateTable, dice: Dice): void {
  table[dice.below(table.length)] = [...dice.pick(table)];
}

function copyCell(table: StateTable, dice: Dice): void {
  const moves = dice.pick(table);
  moves[dice.below(AHEADS.length)] = dice.pick(moves);
}

function dropToss(table: StateTable, dice: Dice): void {
  const [moves, side] = [dice.pick(table), dice.pick(SIDES)];
  for (const [ahead, move] of moves.entries()) if (isToss(move)) moves[ahead] = move[side];
}

/** In a cell that tosses coins, one outcome changes. */
function changeCells(moves: Move[], cells: readonly number[], dice: Dice, change: (act: Act) => Move): void {
  const changed = (move: Move, passed: readonly Move[]): Move => {
    if (!isToss(move)) return change(move);
    if (passed.includes(move)) return move;
    const side = dice.pick(SIDES);
    return { ...move, [side]: changed(move[side], [...passed, move]) };
  };
  for (const ahead of cells) moves[ahead] = changed(moves[ahead], []);
}

function redirected(moves: readonly Move[], from: number, to: number): Move[] {
  return mapActs(moves, (act) => (act.next === from ? { ...act, next: to } : act));
}

function mapActs(moves: readonly Move[], change: (act: Act) => Act): Move[] {
  const copies = new Map<Move, Move>();
  const changed = (move: Move): Move => {
    if (!isToss(move)) return change(move);
    if (!copies.has(move)) {
      const copy = { ...move };
      copies.set(move, copy);
      Object.assign(copy, { heads: changed(move.heads), tails: changed(move.tails) });
    }
    return copies.get(move) as Move;
  };
  return moves.map(changed);
}
