// Who sits where, in a scenario whose two `entrants` change seats.
import type { SpeciesEntry } from '../games/game.js';
import { type Scenario, scenarioFrom, specOfScenario } from './scenario.js';
import { behaviourOf, withBehaviour } from './settings/by-key.js';

/** The side that the first entrant plays in this run. The second has the other. */
export function firstSeatIn(run: number): number {
  return (run + 1) % 2;
}

/** The species, each with its player in this run. */
export function playersIn({ species }: Scenario, run: number): readonly SpeciesEntry[] {
  if (firstSeatIn(run) === 0) return species;
  return species.map((side, index) => withBehaviour(side, behaviourOf(species[1 - index])));
}

/** By side: the name of its entrant in this run. Empty outside such a scenario. */
export function entrantsIn({ entrants = [] }: Scenario, run: number): string[] {
  return entrants.map((_, side) => entrants[side ^ firstSeatIn(run)]);
}

/** The same game, as a run of the experiment with these players named under `species`. */
export function asOrdinaryRun(scenario: Scenario, run: number): [Scenario, number] {
  const { entrants, levels, ...spec } = specOfScenario(scenario);
  const ordinary = { ...spec, species: playersIn(scenario, run), levels: levels && { ...levels, inARow: 1 } };
  return [scenarioFrom(ordinary, scenario.game), Math.ceil(run / 2)];
}
