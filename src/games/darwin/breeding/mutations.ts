import { type Action, AHEADS } from '../instructions.js';
import { EMPTY, ENEMY, SAME, WALL } from '../step-codes.js';
import type { Rng } from './rng.js';
import { type Act, isToss, type Move, mirrored, type StateTable, stepTo } from './state-table.js';

/** Changes a table at random. It replaces moves and never alters one, since cells may share them. */
type Mutation = (table: StateTable, rng: Rng) => void;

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

export function mutate(table: StateTable, rng: Rng): void {
  rng.pick(MUTATIONS)(table, rng);
}

/** A change that tends to shorten the program. */
export function simplify(table: StateTable, rng: Rng): void {
  rng.pick(SIMPLIFICATIONS)(table, rng);
}

function changeAction(table: StateTable, rng: Rng): void {
  const cells = rng.pick(CELLS);
  const action = rng.pick(LIKELY_ACTIONS[cells[0]]);
  changeCells(rng.pick(table), cells, rng, ({ next }) => ({ action, next }));
}

function changeNext(table: StateTable, rng: Rng): void {
  const next = rng.below(table.length);
  changeCells(rng.pick(table), rng.pick(CELLS), rng, ({ action }) => ({ action, next }));
}

function changeMove(table: StateTable, rng: Rng, moves = rng.pick(table)): void {
  const cells = rng.pick(CELLS);
  const act = { action: rng.pick(LIKELY_ACTIONS[cells[0]]), next: rng.below(table.length) };
  changeCells(moves, cells, rng, () => act);
}

/** One way into a state leads to a changed copy of it instead. */
function splitState(table: StateTable, rng: Rng): void {
  const copy = table.length;
  changeCells(rng.pick(table), rng.pick(CELLS), rng, ({ action, next }) => {
    table[copy] ??= rng.chance(0.5) ? [...table[next]] : redirected(table[next], next, copy);
    return { action, next: copy };
  });
  changeMove(table, rng, table[copy]);
}

/** One more turn between two states. */
function insertStep(table: StateTable, rng: Rng): void {
  const step = table.length;
  changeCells(rng.pick(table), rng.pick(CELLS), rng, ({ action, next }) => {
    table[step] ??= stepTo(next, rng.pick(LIKELY_ACTIONS[EMPTY]));
    return { action, next: step };
  });
}

/** The first state matters more than most, since every victim starts there. */
function changeStart(table: StateTable, rng: Rng): void {
  const moved = table.push(table[0]) - 1;
  for (const [state, moves] of table.entries()) table[state] = redirected(moves, 0, moved);
  const state = 1 + rng.below(moved);
  table[0] = rng.chance(0.5) ? stepTo(state, rng.pick(LIKELY_ACTIONS[EMPTY])) : [...table[state]];
}

function addToss(table: StateTable, rng: Rng): void {
  const cells = rng.pick(CELLS);
  const action = rng.pick(LIKELY_ACTIONS[cells[0]]);
  const state = rng.chance(0.5) ? rng.below(table.length) : undefined;
  changeCells(rng.pick(table), cells, rng, (act) => ({
    heads: { action, next: state ?? act.next },
    tails: act,
  }));
}

/** Swaps left and right, in one state or in all. No series of small changes could, without getting worse on the way. */
function mirror(table: StateTable, rng: Rng): void {
  for (const state of rng.chance(0.5) ? table.keys() : [rng.below(table.length)]) {
    table[state] = mapActs(table[state], ({ action, next }) => ({ action: mirrored(action), next }));
  }
}

function mergeStates(table: StateTable, rng: Rng): void {
  table[rng.below(table.length)] = [...rng.pick(table)];
}

function copyCell(table: StateTable, rng: Rng): void {
  const moves = rng.pick(table);
  moves[rng.below(AHEADS.length)] = rng.pick(moves);
}

function dropToss(table: StateTable, rng: Rng): void {
  const [moves, side] = [rng.pick(table), rng.pick(SIDES)];
  for (const [ahead, move] of moves.entries()) if (isToss(move)) moves[ahead] = move[side];
}

/** In a cell that tosses coins, one outcome changes. */
function changeCells(moves: Move[], cells: readonly number[], rng: Rng, change: (act: Act) => Move): void {
  const changed = (move: Move, passed: readonly Move[]): Move => {
    if (!isToss(move)) return change(move);
    if (passed.includes(move)) return move;
    const side = rng.pick(SIDES);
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
