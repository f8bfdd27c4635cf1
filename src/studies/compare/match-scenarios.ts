import { type Experiment, narrowTo } from '../../experiment/experiment.js';
import { settingIn } from '../../experiment/settings/by-key.js';
import { settingAt, settingsOf } from '../../experiment/settings/table.js';
import type { Behaviour } from '../../games/game.js';
import { InputError } from '../../input/input-error.js';
import { contentsOf } from '../../store/folder-settings.js';

export type Sides<Side> = Readonly<Record<'a' | 'b', Side>>;

/** A scenario's number on each side. */
export type ScenarioMatch = Sides<number>;

export interface ScenarioMatching {
  /** In A's order. */
  readonly matches: readonly ScenarioMatch[];
  readonly onlyA: readonly number[];
  readonly onlyB: readonly number[];
}

/** Matches scenarios by their swept values. A key that only one side sweeps is matched to the other's fixed setting. */
export function matchScenarios(a: Experiment, b: Experiment): ScenarioMatching {
  if (speciesOnlyIn(a, b).length === a.species.length && a.species.length + b.species.length > 0) {
    throw new InputError(
      a.game.name === b.game.name
        ? 'the two sides have no species in common'
        : `one side plays ${a.game.name} and the other ${b.game.name}`,
    );
  }
  const [keysA, keysB] = [a, b].map(({ sweep }) => sweep.map(({ key }) => key));
  const keys = [...new Set([...keysA, ...keysB])];
  const signaturesOf = (experiment: Experiment, ownKeys: string[]): string[] =>
    Array.from({ length: experiment.design.count }, (_, index) => {
      const choices = experiment.design.choicesOf(index + 1);
      const valueFor = (key: string): unknown =>
        keysA.includes(key) && keysB.includes(key)
          ? choices[ownKeys.indexOf(key)].value
          : settingOf(narrowTo(experiment, index + 1), key);
      return JSON.stringify(keys.map(valueFor));
    });

  const signaturesB = signaturesOf(b, keysB);
  const numbersInB = new Map(signaturesB.map((signature, index) => [signature, index + 1]));
  const matches: ScenarioMatch[] = [];
  const onlyA: number[] = [];
  signaturesOf(a, keysA).forEach((signature, index) => {
    const number = numbersInB.get(signature);
    numbersInB.delete(signature);
    if (number === undefined) onlyA.push(index + 1);
    else matches.push({ a: index + 1, b: number });
  });
  if (matches.length === 0) {
    throw new InputError('no scenario of A has the swept values of a scenario of B', {
      hint: `Give both the same sweep${a.design.blocks || b.design.blocks ? ' and the same seed, from which a sample is drawn' : ''}.`,
    });
  }
  const matched = new Set(matches.map((match) => match.b));
  return {
    matches,
    onlyA,
    onlyB: signaturesB.flatMap((_, index) => (matched.has(index + 1) ? [] : [index + 1])),
  };
}

export function speciesOnlyIn(own: Experiment, other: Experiment): string[] {
  return own.species
    .map(({ name }) => name)
    .filter((name) => other.species.every((entry) => entry.name !== name));
}

/** A species that is not placed has a population of 0. */
function settingOf(experiment: Experiment, key: string): unknown {
  const value = settingIn(experiment, key);
  if (key.startsWith('species.')) return contentsOf(value as Behaviour);
  const setting = value === undefined ? settingAt(settingsOf(experiment.game), key) : undefined;
  return value ?? (setting?.type.is === 'amount' ? 0 : setting?.default);
}
