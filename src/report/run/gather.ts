import { levelIndexOf } from '../../experiment/boards/loaded.js';
import { gridPosition, inOrderOfValue, numberAt } from '../../experiment/design.js';
import { extremesOf } from '../../experiment/estimates.js';
import { type Experiment, specOfExperiment } from '../../experiment/experiment.js';
import type { ExperimentSpec, LoadedBoard } from '../../experiment/spec.js';
import { type Quartiles, quartilesOf } from '../../stats/distributions.js';
import { filmsIn } from '../../store/films-file.js';
import type { Results, ScenarioResult } from '../../store/results.js';
import { type Balance, featuredIn } from '../../studies/run/balance.js';
import { notableGames } from '../../studies/run/notable-games.js';
import { courseOf } from './chart-data.js';
import { type CarriedData, type Details, type PackedTotals, pack } from './data.js';
import type { Room } from './room.js';

const BOARD_BYTES = 400_000;
const MOST_LEVELS = 1000;

/** Chooses what fits on the page, and reads it. */
export async function gather(results: Results, balance: Balance, room: Room): Promise<CarriedData> {
  const { experiment } = results;
  const featured = featuredIn(balance);
  const shownValues = thinnedSweep(experiment, featured, room.scenarios);
  const shown = shownValues
    .reduce<number[][]>(
      (positions, values) => positions.flatMap((position) => values.map((value) => [...position, value])),
      [[]],
    )
    .map((position) => numberAt(experiment.design.dimensions, position));

  const ranks = new Map(shown.map((number, rank) => [number, rank]));
  const films = (await filmsIn(results.files)).filter(({ scenario }) => ranks.has(scenario));
  const filmed = new Set(films.map(({ scenario }) => scenario));
  const details = new Map<number, Details>();
  const totals: Record<number, PackedTotals> = {};
  const lengths: Record<number, Quartiles> = {};
  const wantedBoards: LoadedBoard[] = [];
  let bytes = 0;
  let spacing = 1;
  for await (const result of results.scenarios()) {
    const { number } = result.scenario;
    if (ranks.has(number)) {
      totals[number] = pack(experiment, result.record.totals);
      lengths[number] = quartilesOf(result.record.distributions.lengths);
    }
    const isWanted = (other: number): boolean =>
      other === featured || filmed.has(other) || (ranks.get(other) ?? Number.NaN) % spacing === 0;
    if (!isWanted(number)) continue;
    details.set(number, detailsOf(await results.withFullCurves(result)));
    bytes += JSON.stringify(details.get(number)).length;
    if (number === featured) wantedBoards.unshift(...boardsOf(result));
    else wantedBoards.push(...boardsOf(result));
    // Over the budget, every second one is dropped, so that those kept stay evenly spread.
    while (bytes > room.detailBytes && spacing < shown.length) {
      spacing *= 2;
      for (const kept of details.keys()) if (!isWanted(kept)) details.delete(kept);
      bytes = JSON.stringify([...details.values()]).length;
    }
  }
  return {
    experiment: withOnly(experiment, wantedBoards),
    basis: balance.basis,
    focus: balance.focus,
    shownValues,
    totals,
    lengths,
    details: Object.fromEntries(details),
    films,
    featured,
  };
}

/** Halves the longest axis until the sweep fits, always keeping the featured scenario. */
function thinnedSweep({ design }: Experiment, featured: number, most: number): number[][] {
  const sweep = design.dimensions;
  const keep = gridPosition(sweep, featured);
  const shown = sweep.map(({ values }) => inOrderOfValue(values));
  while (shown.reduce((count, values) => count * values.length, 1) > most) {
    const longest = shown.indexOf(shown.reduce((a, b) => (b.length > a.length ? b : a)));
    const parity = shown[longest].indexOf(keep[longest]) % 2;
    shown[longest] = shown[longest].filter((_, index) => index % 2 === parity);
  }
  return shown;
}

function detailsOf(result: ScenarioResult): Details {
  const { distributions, boards } = result.record;
  return {
    ...courseOf(result),
    games: notableGames(result.scenario, distributions),
    levels: Object.values(boards)
      .slice(0, MOST_LEVELS)
      .map((totals) => pack(result.scenario, totals)),
  };
}

function boardsOf(result: ScenarioResult): LoadedBoard[] {
  const { levels } = result.scenario;
  if (!levels) return [];
  const indexes = [
    ...notableGames(result.scenario, result.record.distributions).map(({ run }) => levelIndexOf(levels, run)),
    ...Object.keys(result.record.boards).slice(0, MOST_LEVELS).map(Number),
  ];
  return indexes.map((index) => levels.byIndex[index]);
}

/** A board that does not fit keeps its name and loses its text. One that is not wanted keeps only its place. */
function withOnly(experiment: Experiment, wanted: readonly LoadedBoard[]): ExperimentSpec {
  const kept = new Map<LoadedBoard, LoadedBoard>();
  let bytes = 0;
  // These bound the means, so that the page's intervals are those of the files.
  const extremes = Object.values(experiment.boardSets).flatMap(extremesOf);
  for (const board of new Set([...wanted, ...extremes])) {
    const fits = bytes + board.text.length <= BOARD_BYTES;
    bytes += fits ? board.text.length : 0;
    kept.set(board, fits ? board : { ...board, text: '' });
  }
  const sets = Object.entries(experiment.boardSets).map(([key, boards]) => [
    key,
    boards.map((board) => kept.get(board) ?? 0),
  ]);
  return { ...specOfExperiment(experiment), inline: undefined, boardSets: Object.fromEntries(sets) };
}
