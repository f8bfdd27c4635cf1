// Format 2 kept no histograms of users' measures, but its runs.csv has every value.
import type { Scenario } from '../../experiment/scenario.js';
import { usersMeasuresIn } from '../../stats/measures.js';
import { addFigureHistograms, type FigureHistograms, histogramsOf } from '../../stats/tally.js';
import type { RunsFile } from '../read-runs.js';
import { runReader } from '../runs-csv.js';

/** Of a scenario's first `runs`. There are none if it has no measure of the user's. */
export async function histogramsFromRows(
  rows: RunsFile,
  scenario: Scenario,
  runs: number,
): Promise<FigureHistograms | undefined> {
  const measures = usersMeasuresIn(scenario.measures);
  if (measures.length === 0) return undefined;
  let [sum, firstRun]: [FigureHistograms | undefined, number] = [undefined, 1];
  for await (const outcomes of rows.outcomesOf(scenario.number, 1, runs, runReader(scenario))) {
    const part = histogramsOf(measures, outcomes, firstRun) as FigureHistograms;
    sum = sum ? addFigureHistograms(sum, part) : part;
    firstRun += outcomes.runs;
  }
  return sum;
}
