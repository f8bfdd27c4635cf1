import { type Bounds, NOT_NEGATIVE, type RunLimits, UNBOUNDED, ZERO_OR_ONE } from '../../stats/bounds.js';
import type { Measure } from '../../stats/measures.js';
import {
  type History,
  NEVER,
  NOBODY,
  type Outcomes,
  type RUN_FACTS,
  type SPECIES_FACTS,
} from '../../stats/outcomes.js';

export type Type = 'number' | 'condition' | 'text';

/** NaN is unknown, whatever the type. */
export type Value = number | boolean | string;

/** A value of a run that an expression can name, such as `turns_played`. */
export interface Fact {
  readonly type: Type;
  readonly needsHistory?: boolean;
  valueIn(outcomes: Outcomes, slot: number): Value;
  boundsIn(limits: RunLimits): Bounds;
}

export const UNKNOWN = Number.NaN;

/** The winner of an undecided game, which runs.csv leaves empty. */
export const NO_WINNER = '';

/** What an expression can speak of. */
export interface Vocabulary {
  readonly species: readonly string[];
  readonly facts: ReadonlyMap<string, Fact>;
}

/** What an expression needs to know of an earlier measure. */
export type EarlierMeasure = Pick<Measure, 'name' | 'kind' | 'boundsIn'>;

type BoundsIn = Fact['boundsIn'];

const TURNS: BoundsIn = ({ turns }) => turns;
const UP_TO_TURNS: BoundsIn = ({ turns }) => ({ least: 0, most: turns.most });
const COUNT: BoundsIn = () => NOT_NEGATIVE;
/** The board's room is left out: most measures could never come near it, and would get uselessly wide intervals. */
const CREATURES: BoundsIn = ({ creatures }) => ({ least: 0, most: creatures });

/** The facts of a run, and the measures that have been worked out already. */
export function vocabularyOf(species: readonly string[], measures: readonly EarlierMeasure[]): Vocabulary {
  const ofRun: Record<(typeof RUN_FACTS)[number], Fact> = {
    turns_played: number(TURNS, ({ turnsPlayed }, slot) => turnsPlayed[slot]),
    winner: {
      type: 'text',
      valueIn: ({ winners }, slot) => species[winners[slot]] ?? NO_WINNER,
      boundsIn: () => UNBOUNDED,
    },
    decided_turn: number(UP_TO_TURNS, ({ winners, winningTurns }, slot) =>
      winners[slot] === NOBODY ? UNKNOWN : winningTurns[slot],
    ),
    lead_changes: fromHistory(UP_TO_TURNS, ({ leadChanges }, slot) => leadChanges[slot]),
  };
  const ofSpecies = species.flatMap((name, index) =>
    Object.entries(factsOfSpecies((slot) => slot * species.length + index)).map(
      ([word, fact]) => [`${name}_${word}`, fact] as const,
    ),
  );
  const earlier = measures.map((measure) => [measure.name, measured(measure)] as const);
  return { species, facts: new Map([...Object.entries(ofRun), ...ofSpecies, ...earlier]) };
}

function factsOfSpecies(at: (slot: number) => number): Record<(typeof SPECIES_FACTS)[number], Fact> {
  const turnOrUnknown = (turn: number): number => (turn === NEVER ? UNKNOWN : turn);
  return {
    start: fromHistory(COUNT, ({ starts }, slot) => starts[at(slot)]),
    final: number(CREATURES, ({ finals }, slot) => finals[at(slot)]),
    peak: number(CREATURES, ({ peaks }, slot) => peaks[at(slot)]),
    low: fromHistory(CREATURES, ({ lows }, slot) => lows[at(slot)]),
    extinct_turn: fromHistory(UP_TO_TURNS, ({ extinctTurns }, slot) => turnOrUnknown(extinctTurns[at(slot)])),
  };
}

function number(boundsIn: BoundsIn, valueIn: (outcomes: Outcomes, slot: number) => number): Fact {
  return { type: 'number', valueIn, boundsIn };
}

function fromHistory(boundsIn: BoundsIn, valueIn: (history: History, slot: number) => number): Fact {
  return {
    ...number(boundsIn, ({ history }, slot) => valueIn(history as History, slot)),
    needsHistory: true,
  };
}

function measured({ name, kind, boundsIn = () => UNBOUNDED }: EarlierMeasure): Fact {
  if (kind === 'mean') return number(boundsIn, ({ measures }, slot) => measures[name][slot]);
  return {
    type: 'condition',
    boundsIn: () => ZERO_OR_ONE,
    valueIn: ({ measures }, slot) =>
      Number.isNaN(measures[name][slot]) ? UNKNOWN : measures[name][slot] === 1,
  };
}
