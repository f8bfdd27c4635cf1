import { type Experiment, hasLoadedBoards } from '../experiment/experiment.js';
import { boardIndexOf, type Scenario } from '../experiment/scenario.js';
import { gameNamed } from '../games/index.js';
import type { Outcomes } from '../stats/outcomes.js';
import { csvCells } from './csv.js';
import { RowWriter } from './row-writer.js';

export const RUNS_FILE = 'runs.csv';

export function runColumns(experiment: Experiment): string[] {
  return [
    'run',
    ...(hasLoadedBoards(experiment) ? ['board'] : []),
    ...(gameNamed(experiment.game).hasCoins ? ['coin_seed'] : []),
    'turns_played',
    'winner',
    ...experiment.species.flatMap(({ name }) => [`${name}_final`, `${name}_peak`]),
  ];
}

/** How a run's row begins. */
export function rowKey({ number, swept }: Scenario, run: number): string {
  return `${csvCells([number, ...swept, run])},`;
}

/** Formatting a row whole would take a third as long as playing it, so each text cell is formatted once. */
export function runRows(scenario: Scenario, firstRun: number, outcomes: Outcomes): Uint8Array {
  const { boards } = scenario;
  const { hasCoins } = gameNamed(scenario.game);
  const encode = (...cells: (string | number)[]): Uint8Array => Buffer.from(csvCells(cells));
  const scenarioCells = encode(scenario.number, ...scenario.swept);
  const winnerCells = ['', ...scenario.species.map(({ name }) => name)].map((name) => encode(name));
  const boardCells: Uint8Array[] = [];
  const rows = new RowWriter();
  for (let slot = 0; slot < outcomes.runs; slot++) {
    rows.text(scenarioCells);
    rows.wholeNumber(firstRun + slot);
    if (boards.kind === 'loaded') {
      const board = boardIndexOf(boards, firstRun + slot);
      boardCells[board] ??= encode(boards.byIndex[board].name);
      rows.text(boardCells[board]);
    }
    if (hasCoins) rows.wholeNumber(outcomes.coinSeeds[slot]);
    rows.wholeNumber(outcomes.turnsPlayed[slot]);
    rows.text(winnerCells[outcomes.winners[slot] + 1]);
    for (let index = slot * outcomes.species; index < (slot + 1) * outcomes.species; index++) {
      rows.wholeNumber(outcomes.finals[index]);
      rows.wholeNumber(outcomes.peaks[index]);
    }
    rows.endRow();
  }
  return rows.bytes();
}
