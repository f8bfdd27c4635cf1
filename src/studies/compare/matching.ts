import type { Experiment } from '../../experiment/experiment.js';
import { narrowTo, type Scenario, scenarioCount, scenarioOf, splitKey } from '../../experiment/scenario.js';

export interface Matching {
  /** Scenario numbers, in A's order. */
  readonly matches: readonly { readonly a: number; readonly b: number }[];
  readonly onlyA: readonly number[];
  readonly onlyB: readonly number[];
}

/** Matches scenarios by their swept values. A key that only one side sweeps is matched to the other's fixed setting. */
export function matchScenarios(a: Experiment, b: Experiment): Matching {
  const [keysA, keysB] = [a, b].map(({ sweep }) => sweep.map(({ key }) => key));
  const keys = [...new Set([...keysA, ...keysB])];
  const signaturesOf = (experiment: Experiment, ownKeys: string[]): string[] =>
    Array.from({ length: scenarioCount(experiment) }, (_, index) => {
      const { swept } = scenarioOf(experiment, index + 1);
      const valueFor = (key: string): unknown =>
        keysA.includes(key) && keysB.includes(key)
          ? swept[ownKeys.indexOf(key)]
          : settingOf(narrowTo(experiment, index + 1), key);
      return JSON.stringify(keys.map(valueFor));
    });

  const signaturesB = signaturesOf(b, keysB);
  const numbersInB = new Map(signaturesB.map((signature, index) => [signature, index + 1]));
  const matches: { a: number; b: number }[] = [];
  const onlyA: number[] = [];
  signaturesOf(a, keysA).forEach((signature, index) => {
    const number = numbersInB.get(signature);
    numbersInB.delete(signature);
    if (number === undefined) onlyA.push(index + 1);
    else matches.push({ a: index + 1, b: number });
  });
  const matched = new Set(matches.map((match) => match.b));
  return {
    matches,
    onlyA,
    onlyB: signaturesB.flatMap((_, index) => (matched.has(index + 1) ? [] : [index + 1])),
  };
}

/** Whether, given one seed, each run starts from the same board in both. */
export function haveSameBoards(a: Scenario, b: Scenario): boolean {
  const [first, second] = [a, b].map(({ boards, species }) =>
    JSON.stringify(
      boards.kind === 'loaded'
        ? Object.values(boards.byIndex).map(({ text }) => text)
        : [
            boards.rows,
            boards.columns,
            species.flatMap(({ name }, index) =>
              boards.population[index] ? [name, boards.population[index]] : [],
            ),
          ],
    ),
  );
  return first === second;
}

function settingOf({ turns, rules, board, species }: Experiment, key: string): unknown {
  const { section, name } = splitKey(key);
  if (section === 'species') return species.find((entry) => entry.name === name)?.program;
  if (section === 'board.population') {
    return board.population && (new Map(Object.entries(board.population)).get(name) ?? 0);
  }
  if (section === 'board') return board[name as keyof typeof board];
  return section === 'rules' ? rules[name] : turns;
}
