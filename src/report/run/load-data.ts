import { levelIndexOf } from '../../experiment/boards/loaded-levels.js';
import { extremesOf } from '../../experiment/estimates.js';
import { type Experiment, specOfExperiment } from '../../experiment/experiment.js';
import { headlineFigure } from '../../experiment/headline.js';
import { notableGames } from '../../experiment/notable-games.js';
import type { ExperimentSpec, LoadedBoard } from '../../experiment/spec.js';
import { gridPosition, inOrderOfValue, numberAt } from '../../experiment/sweep-design.js';
import { type Quartiles, quartilesOf } from '../../stats/distributions.js';
import type { Figure } from '../../stats/measures.js';
import { storedFramesIn } from '../../store/frames/file.js';
import type { Results, ScenarioResult } from '../../store/results.js';
import type { RunAnswer } from '../../studies/run/answer.js';
import { PAGE_BYTES } from '../page.js';
import { chartDataOf } from './chart-data.js';
import { choiceChartsOf } from './choice-charts.js';
import { type Details, type EmbeddedData, type PackedTotals, pack } from './data.js';

/** How much of an experiment a page may carry. */
export interface Budget {
  readonly scenarios: number;
  /** For their charts and games. */
  readonly detailBytes: number;
}

const MOST_SUMMARY_ROWS = 20_000;
const MOST_SCENARIOS = 5_000;
const MOST_DETAIL_BYTES = 1_200_000;
const LEAST_DETAIL_BYTES = 100_000;
const BOARD_BYTES = 400_000;
const MOST_LEVELS = 1000;

/** Chooses what fits on the page, and reads it. */
export async function loadData(results: Results, answer: RunAnswer, budget: Budget): Promise<EmbeddedData> {
  const { balance, featured, hasWins } = answer;
  const { experiment, manifest } = results;
  const headline = headlineFigure(experiment, manifest.headline);
  const shownValues = thinnedSweep(experiment, featured, budget.scenarios);
  const shown = shownValues
    .reduce<number[][]>(
      (positions, values) => positions.flatMap((position) => values.map((value) => [...position, value])),
      [[]],
    )
    .map((position) => numberAt(experiment.design.dimensions, position));

  const ranks = new Map(shown.map((number, rank) => [number, rank]));
  const stored = (await storedFramesIn(results.files)).filter(({ scenario }) => ranks.has(scenario));
  // The most wanted come first.
  let withFrames = [...new Set(stored.map(({ scenario }) => scenario))];
  const details = new Map<number, Details>();
  const totals: Record<number, PackedTotals> = {};
  const lengths: Record<number, Quartiles> = {};
  const wantedBoards: LoadedBoard[] = [];
  let bytes = 0;
  let spacing = 1;
  const resultAt = await results.index();
  for (const number of shown.toSorted((a, b) => a - b)) {
    const result = await resultAt(number);
    totals[number] = pack(experiment, result.record.totals);
    lengths[number] = quartilesOf(result.record.distributions.lengths);
    const isWanted = (other: number): boolean =>
      other === featured || withFrames.includes(other) || (ranks.get(other) ?? Number.NaN) % spacing === 0;
    if (!isWanted(number)) continue;
    const own = detailsOf(await results.withFullCurves(result), headline, answer);
    details.set(number, own);
    bytes += JSON.stringify(own).length;
    if (number === featured) wantedBoards.unshift(...boardsOf(result, own));
    else wantedBoards.push(...boardsOf(result, own));
    // Over the budget, every second one is dropped, so that those kept stay evenly spread.
    while (bytes > budget.detailBytes && spacing < shown.length) {
      if (withFrames.length > shown.length / spacing) withFrames = withFrames.slice(0, withFrames.length / 2);
      else spacing *= 2;
      for (const kept of details.keys()) if (!isWanted(kept)) details.delete(kept);
      bytes = JSON.stringify([...details.values()]).length;
    }
  }
  return {
    experiment: withOnly(experiment, wantedBoards),
    leading: { measure: balance.basis, species: balance.focus, isHeadline: balance.isHeadline },
    headline: manifest.headline,
    hasWins,
    shownValues,
    totals,
    lengths,
    details: Object.fromEntries(details),
    storedFrames: stored.filter(({ scenario }) => details.has(scenario)),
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

function detailsOf(
  result: ScenarioResult,
  headline: Figure | undefined,
  { hasWins, standouts }: RunAnswer,
): Details {
  return {
    ...chartDataOf(result, hasWins),
    games: notableGames(result.scenario, result.record, headline),
    choices: choiceChartsOf(result.record, standouts.threshold),
    levels: Object.values(result.record.boards)
      .slice(0, MOST_LEVELS)
      .map((totals) => pack(result.scenario, totals)),
  };
}

function boardsOf(result: ScenarioResult, { games }: Details): LoadedBoard[] {
  const { levels } = result.scenario;
  if (!levels) return [];
  const indexes = [
    ...games.map(({ run }) => levelIndexOf(levels, run)),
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

export function fullBudget({ species }: Experiment): Budget {
  const scenarios = Math.min(MOST_SCENARIOS, MOST_SUMMARY_ROWS / species.length);
  return { scenarios, detailBytes: MOST_DETAIL_BYTES };
}

/** What to try if a page came out too large: fewer charts and games, or else half the scenarios. */
export function smallerBudget(budget: Budget, embedded: EmbeddedData, pageBytes: number): Budget | undefined {
  const scenarios = Object.keys(embedded.totals).length;
  if (pageBytes < PAGE_BYTES || scenarios === 1) return undefined;
  const used = Math.min(JSON.stringify(embedded.details).length, budget.detailBytes);
  const detailBytes = Math.min(used - (pageBytes - PAGE_BYTES), used / 2);
  return detailBytes >= LEAST_DETAIL_BYTES
    ? { scenarios, detailBytes }
    : { scenarios: Math.ceil(scenarios / 2), detailBytes: Math.max(used / 2, LEAST_DETAIL_BYTES) };
}
