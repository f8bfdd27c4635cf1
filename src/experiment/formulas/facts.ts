import type { Kind } from '../../stats/measures.js';
import { type History, NEVER, NOBODY, type Outcomes } from '../../stats/outcomes.js';

export type Type = 'number' | 'condition' | 'text';

/** NaN is unknown, whatever the type. */
export type Value = number | boolean | string;

/** Something that is so of a run, and that an expression can name. */
export interface Fact {
  readonly type: Type;
  readonly needsHistory?: boolean;
  valueIn(outcomes: Outcomes, slot: number): Value;
}

export const UNKNOWN = Number.NaN;

/** The winner of an undecided game, which runs.csv leaves empty. */
export const NO_WINNER = '';

/** What an expression can speak of. */
export interface Vocabulary {
  readonly species: readonly string[];
  readonly facts: ReadonlyMap<string, Fact>;
}

/** The facts of a run, and the measures that have been worked out already. */
export function vocabularyOf(
  species: readonly string[],
  measures: readonly { readonly name: string; readonly kind: Kind }[],
): Vocabulary {
  const facts = new Map<string, Fact>([
    ['turns_played', number(({ turnsPlayed }, slot) => turnsPlayed[slot])],
    ['winner', { type: 'text', valueIn: ({ winners }, slot) => species[winners[slot]] ?? NO_WINNER }],
    [
      'decided_turn',
      number(({ winners, winningTurns }, slot) => (winners[slot] === NOBODY ? UNKNOWN : winningTurns[slot])),
    ],
    ['lead_changes', historic(({ leadChanges }, slot) => leadChanges[slot])],
    ...species.flatMap((name, index) => factsOfSpecies(name, (slot) => slot * species.length + index)),
    ...measures.map(({ name, kind }) => [name, measured(name, kind)] as const),
  ]);
  return { species, facts };
}

function factsOfSpecies(name: string, at: (slot: number) => number): [string, Fact][] {
  const turnOrUnknown = (turn: number): number => (turn === NEVER ? UNKNOWN : turn);
  return [
    [`${name}_start`, historic(({ starts }, slot) => starts[at(slot)])],
    [`${name}_final`, number(({ finals }, slot) => finals[at(slot)])],
    [`${name}_peak`, number(({ peaks }, slot) => peaks[at(slot)])],
    [`${name}_low`, historic(({ lows }, slot) => lows[at(slot)])],
    [`${name}_extinct_turn`, historic(({ extinctTurns }, slot) => turnOrUnknown(extinctTurns[at(slot)]))],
  ];
}

function number(valueIn: (outcomes: Outcomes, slot: number) => number): Fact {
  return { type: 'number', valueIn };
}

function historic(valueIn: (history: History, slot: number) => number): Fact {
  return { ...number(({ history }, slot) => valueIn(history as History, slot)), needsHistory: true };
}

function measured(name: string, kind: Kind): Fact {
  if (kind === 'mean') return number(({ measures }, slot) => measures[name][slot]);
  return {
    type: 'condition',
    valueIn: ({ measures }, slot) =>
      Number.isNaN(measures[name][slot]) ? UNKNOWN : measures[name][slot] === 1,
  };
}
