import { findListing, type Listing } from '../experiment/program-listing.js';
import type { Scenario } from '../experiment/scenario.js';
import { DIRECTION_NAMES, describeSize, facingOf, rowAndColumnOf, speciesOf } from '../games/board.js';
import type { Replay } from '../games/game.js';
import type { GridPosition } from '../games/trace-events.js';
import { InputError } from '../input/input-error.js';
import { grouped, visible } from '../input/words.js';

const SUGGESTED_SQUARES = 10;

export interface QuotedLine {
  /** In the author's file, from 1. Null for a built-in species, or if the folder has only the clean program. */
  readonly line: number | null;
  readonly text: string;
}

/** The creature's own turn, which it began at its position. */
export interface TracedTurn extends GridPosition {
  readonly event: 'turn';
  readonly turn: number;
  readonly species: string;
  readonly facing: string;
  readonly ahead: string;
  readonly species_ahead: string | null;
  readonly lines: readonly QuotedLine[];
  readonly action: string;
}

export interface TracedInfection {
  readonly event: 'infected';
  readonly turn: number;
  /** The creature's from now on. */
  readonly species: string;
  /** Where the creature stood that infected it. */
  readonly from: GridPosition;
}

/** One creature's game. Its position, species and facing are those at the start. */
export interface Trace extends GridPosition {
  readonly species: string;
  readonly facing: string;
  readonly turns: number;
  /** By species: the file from which its lines are quoted, if they are. */
  readonly files: Readonly<Record<string, string>>;
  readonly events: readonly (TracedTurn | TracedInfection)[];
}

/** Follows the creature that starts at `start`. */
export function traceOf(
  scenario: Scenario,
  replay: Replay,
  start: GridPosition,
  listings: readonly Listing[],
): Trace {
  const { game, species, swept } = scenario;
  if (!game.tracer) {
    throw new InputError(`the creatures of ${game.title} run no programs, so there are no lines to trace`, {
      hint: 'Leave out --trace to watch the game.',
    });
  }
  const creature = creatureOn(replay, start);
  const own = species.map((entry) => findListing(listings, entry, swept));
  const quotes = species.map(({ program = '' }, index) => quotesOf(program, own[index]));
  let current = speciesOf(creature);
  const first = species[current].name;
  const events = Array.from(game.tracer.follow(replay, start), (event): Trace['events'][number] => {
    if ('from' in event) {
      current = event.species;
      return {
        event: 'infected',
        turn: event.turn,
        species: species[current].name,
        from: event.from,
      };
    }
    const { turn, row, column, facing, ahead, speciesAhead = -1, instructions, action } = event;
    return {
      event: 'turn',
      turn,
      species: species[current].name,
      row,
      column,
      facing: DIRECTION_NAMES[facing],
      ahead,
      species_ahead: species[speciesAhead]?.name ?? null,
      lines: instructions.map((instruction) => quotes[current][instruction]),
      action,
    };
  });
  return {
    ...start,
    species: first,
    facing: DIRECTION_NAMES[facingOf(creature)],
    turns: replay.turns,
    files: Object.fromEntries(own.flatMap((listing) => (listing ? [[listing.species, listing.file]] : []))),
    events,
  };
}

function quotesOf(program: string, listing: Listing | undefined): QuotedLine[] {
  if (listing) return Object.entries(listing.lines).map(([line, text]) => ({ line: Number(line), text }));
  return program.split('\n').map((text) => ({ line: null, text }));
}

function creatureOn({ board, setup }: Replay, { row, column }: GridPosition): number {
  const placed = Array.from(board.creatures.toSorted(), (creature) => ({
    creature,
    ...rowAndColumnOf(creature, board),
  }));
  const found = placed.find((each) => each.row === row && each.column === column);
  if (found) return found.creature;
  const starts = setup.species.flatMap(({ name }, index) => {
    const squares = placed
      .filter(({ creature }) => speciesOf(creature) === index)
      .map((each) => `${each.row},${each.column}`);
    const rest = squares.splice(SUGGESTED_SQUARES).length;
    if (rest > 0) squares.push(`and ${grouped(rest)} more`);
    return squares.length > 0 ? `\n  ${visible(name)} starts at ${squares.join('  ')}` : [];
  });
  const isOnBoard = row < board.rows && column < board.columns;
  throw new InputError(
    isOnBoard
      ? `no creature starts at row ${row}, column ${column}`
      : `row ${row}, column ${column} is off the ${describeSize(board)} board`,
    { hint: `Rows and columns count from 0.${starts.join('')}` },
  );
}
