import { parse } from 'csv-parse/sync';
import { levelIndexOf } from '../experiment/boards/loaded-levels.js';
import type { Scenario } from '../experiment/scenario.js';
import { usersMeasuresIn, valuesOf } from '../stats/measures.js';
import type { Outcomes } from '../stats/outcomes.js';
import { csvLines } from './csv.js';
import type { RowReader } from './read-runs.js';
import { encodeCells, RowWriter } from './row-writer.js';

export const RUNS_FILE = 'runs.csv';

/** An experiment, or any of its scenarios. */
type ColumnSettings = Pick<Scenario, 'board' | 'game' | 'species' | 'measures'>;

/** Those after the scenario and its swept keys. */
export function runColumns({ board, game, species, measures }: ColumnSettings): string[] {
  return [
    'run',
    ...(board.files === undefined ? [] : ['board']),
    ...(game.hasCoins ? ['coin_seed'] : []),
    'turns_played',
    'winner',
    ...species.flatMap(({ name }) => [`${name}_final`, `${name}_peak`]),
    ...usersMeasuresIn(measures).map(({ name }) => name),
  ];
}

/** How each of a scenario's rows begins. */
export function rowPrefix({ number, swept }: Scenario): Uint8Array {
  return encodeCells(number, ...swept);
}

/** Formatting a row whole would take a third as long as playing it, so each text cell is formatted once. */
export function runRows(scenario: Scenario, firstRun: number, outcomes: Outcomes): Uint8Array {
  const { levels, game } = scenario;
  const prefix = rowPrefix(scenario);
  const winnerCells = ['', ...scenario.species.map(({ name }) => name)].map((name) => encodeCells(name));
  const boardCells: Uint8Array[] = [];
  const measures = usersMeasuresIn(scenario.measures).map((measure) =>
    valuesOf({ measure, species: 0 }, outcomes),
  );
  const rows = new RowWriter();
  for (let slot = 0; slot < outcomes.runs; slot++) {
    rows.text(prefix);
    rows.wholeNumber(firstRun + slot);
    if (levels) {
      const board = levelIndexOf(levels, firstRun + slot);
      boardCells[board] ??= encodeCells(levels.byIndex[board].name);
      rows.text(boardCells[board]);
    }
    if (game.hasCoins) rows.wholeNumber(outcomes.coinSeeds[slot]);
    rows.wholeNumber(outcomes.turnsPlayed[slot]);
    rows.text(winnerCells[outcomes.winners[slot] + 1]);
    for (let index = slot * outcomes.species; index < (slot + 1) * outcomes.species; index++) {
      rows.wholeNumber(outcomes.finals[index]);
      rows.wholeNumber(outcomes.peaks[index]);
    }
    for (const values of measures) rows.anyNumber(values[slot]);
    rows.endRow();
  }
  return rows.bytes();
}

/** The inverse of `runRows`. */
export function runReader(scenario: Scenario): RowReader {
  const runColumn = 1 + scenario.swept.length;
  const turnsColumn = runColumn + runColumns(scenario).indexOf('turns_played');
  const [winnerCells] = parse(csvLines([scenario.species.map(({ name }) => name)]));
  const species = scenario.species.length;
  const measures = usersMeasuresIn(scenario.measures);
  return {
    species,
    runColumn,
    read(row, outcomes, slot) {
      let column = turnsColumn;
      outcomes.turnsPlayed[slot] = Number(row[column++]);
      outcomes.winners[slot] = winnerCells.indexOf(row[column++]);
      for (let index = slot * species; index < (slot + 1) * species; index++) {
        outcomes.finals[index] = Number(row[column++]);
        outcomes.peaks[index] = Number(row[column++]);
      }
      for (const { name } of measures) {
        outcomes.measures[name] ??= new Float64Array(outcomes.runs);
        outcomes.measures[name][slot] = Number.parseFloat(row[column++]);
      }
    },
  };
}
