// A replay as plain data, for `replay --json`, `--inspect` and the library.
import type { Scenario } from '../experiment/scenario.js';
import {
  countCreatures,
  DIRECTION_NAMES,
  facingOf,
  rowAndColumnOf,
  speciesOf,
  squareOf,
} from '../games/board.js';
import { InputError, type Warn } from '../input/input-error.js';
import { grouped, quoted } from '../input/words.js';
import { LAST, type Shown, type ShownFrame, type TurnRange, type View } from '../runner/replay-run.js';
import { type FoundRun, findRun, type ReplayOptions, show } from './replay.js';

export interface FramesOptions extends ReplayOptions {
  /** Such as `3` or `10-20,last`. By default, all. */
  readonly turns?: string | number;
  /** Adds the creatures' traits, the layers, the state and the series. */
  readonly inspect?: boolean;
}

export interface ReplayCreature {
  /** In a user's game, with `inspect`: its order of birth. */
  readonly id?: number;
  readonly species: string;
  readonly square: number;
  readonly row: number;
  readonly column: number;
  readonly facing?: string;
  readonly label?: string;
  readonly traits?: Readonly<Record<string, unknown>>;
}

/** A run after one of its turns. Turn 0 is the start. */
export interface ReplayFrame {
  readonly turn: number;
  readonly counts: Readonly<Record<string, number>>;
  /** So far. */
  readonly winner: string | null;
  /** In reading order. */
  readonly creatures: readonly ReplayCreature[];
  /** The squares of each kind. */
  readonly terrain: Readonly<Record<string, readonly number[]>>;
  readonly choices: readonly {
    readonly side: string;
    readonly name: string | null;
    readonly option: string;
  }[];
  readonly log: readonly string[];
  /** By name, terrain included, and then by square. */
  readonly layers?: Readonly<Record<string, readonly unknown[]>>;
  readonly state?: unknown;
  readonly series?: Readonly<Record<string, number | null>>;
}

export interface ReplayHeading {
  readonly scenario: number;
  readonly run: number;
  readonly rows: number;
  readonly columns: number;
}

/** The frames of one run of a results folder or of an experiment file. */
export async function replay(
  source: string,
  run: number,
  options: FramesOptions = {},
): Promise<ReplayHeading & { frames: ReplayFrame[] }> {
  const view = readView(options);
  const found = await findRun(source, run, options);
  const frames: ReplayFrame[] = [];
  const take = plainFrames(found.scenario, [], async (frame) => void frames.push(frame));
  await showTurns(found, view, take, options.onWarning);
  return { ...headingOf(found), frames };
}

export function readView({ turns, inspect }: Pick<FramesOptions, 'turns' | 'inspect'>): View {
  return { turns: turns === undefined ? turns : String(turns).split(',').map(readRange), inspects: inspect };
}

function readRange(text: string): TurnRange {
  const [, first, last = first] = /^\s*(\d+|last)\s*(?:(?:-|–|\.\.)\s*(\d+|last)\s*)?$/i.exec(text) ?? [];
  const [from, to] = [first, last].map((word) => (/last/i.test(word) ? LAST : Number(word)));
  if (from <= to) return { from, to };
  throw new InputError(`${quoted(text)} is not a turn or a range of turns`, {
    hint: 'Give turns and rising ranges with commas between them, such as 3 or 10-20,last.',
  });
}

/** Like `show`, but it objects to turns that the run never reaches. */
export async function showTurns(
  found: FoundRun,
  view: View,
  take: (shown: Shown) => Promise<void>,
  warn?: Warn,
): Promise<void> {
  const last = await show(found, view, (shown) => take(shown).then(() => undefined));
  const missing = view.turns?.filter(({ from }) => from > last && from !== LAST) ?? [];
  if (missing.length === 0) return;
  const problem = `this run ends with turn ${grouped(last)}, so it has no turn ${grouped(missing[0].from)}`;
  if (missing.length === view.turns?.length) throw new InputError(problem);
  warn?.(problem);
}

export function headingOf({ scenario, run }: FoundRun): ReplayHeading {
  const { rows, columns } = scenario.boards.shapeOf(run);
  return { scenario: scenario.number, run, rows, columns };
}

/** Gives each frame its lines. `log` has those that are still without a frame, as after an error. */
export function plainFrames(
  scenario: Scenario,
  log: string[],
  take: (frame: ReplayFrame) => Promise<void>,
): (shown: Shown) => Promise<void> {
  return async (shown) => {
    if (shown.log) log.push(shown.log.line);
    if (shown.frame) await take(plainFrame(shown.frame, scenario, log.splice(0)));
  };
}

export function plainFrame(
  frame: ShownFrame,
  { game, species }: Scenario,
  log: readonly string[] = [],
): ReplayFrame {
  const { turn, board, win, labels, choices = [], inspection, series } = frame;
  const counts = new Int32Array(species.length);
  countCreatures(board, counts);
  const terrain = game.terrain.map(({ name }): [string, number[]] => [name, []]);
  board.terrain?.forEach((kind, square) => void terrain[kind - 1]?.[1].push(square));
  return {
    turn,
    counts: Object.fromEntries(species.map(({ name }, index) => [name, counts[index]])),
    winner: win ? species[win.species].name : null,
    creatures: Array.from(board.creatures, (creature, index) => ({
      id: inspection?.creatures[index].id,
      species: species[speciesOf(creature)].name,
      square: squareOf(creature),
      ...rowAndColumnOf(creature, board),
      facing: game.hasFacings ? DIRECTION_NAMES[facingOf(creature)] : undefined,
      label: labels?.[index],
      traits: inspection?.creatures[index].traits,
    })),
    terrain: Object.fromEntries(terrain),
    choices: choices.map(({ side, name = null, option }) => ({ side: species[side].name, name, option })),
    log,
    ...(inspection && {
      layers: inspection.layers ?? {},
      state: inspection.state ?? null,
      series: Object.fromEntries(
        (game.series ?? []).map((name, index) => [
          name,
          Number.isFinite(series?.[index]) ? Number(series?.[index]) : null,
        ]),
      ),
    }),
  };
}
