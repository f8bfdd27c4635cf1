import { type Experiment, scenariosOf } from '../../experiment/experiment.js';
import type { LoadedExperiment } from '../../experiment/load.js';
import type { Scenario } from '../../experiment/scenario.js';
import type { Warn } from '../../input/input-error.js';
import type { PartialResult } from '../../runner/batch.js';
import type { Stored } from '../../runner/study.js';
import { usersMeasuresIn } from '../../stats/measures.js';
import { hasEveryPart, type TallyWithCurves } from '../../stats/tally.js';
import { FinishedFolder } from '../../store/finished-folder.js';
import { indexJsonLines } from '../../store/json-lines.js';
import { RunsFile } from '../../store/read-runs.js';
import { Results, type ScenarioResult } from '../../store/results.js';
import { withPrefix } from '../../store/row-scanner.js';
import { RUNS_FILE, rowPrefix } from '../../store/runs-csv.js';
import { CURVES_FILE, type WholeCurves } from '../../store/scenario-record.js';
import { histogramsFromRows } from '../../store/upgrade/histograms.js';
import { fingerprintOf } from '../scenario-fingerprint.js';
import { awaitedBoards, awaitedLevels, stoppingFor } from './precision.js';

/** The runs that a finished folder can give a new job. */
export interface RunReuse {
  readonly folder: string;
  storedFor(scenario: Scenario): Stored | undefined;
}

interface Held {
  readonly number: number;
  readonly runs: number;
}

/** What decides where a job's scenarios stop. */
interface StoppingRule {
  readonly experiment: Experiment;
  readonly awaited: readonly string[];
}

/** Checks every file that it will read, before the new folder is touched. */
export async function openRunReuse(
  folder: string,
  { experiment, expectations }: LoadedExperiment,
  { warn, signal }: { warn: Warn; signal?: AbortSignal },
): Promise<RunReuse> {
  const old = new Results(FinishedFolder.openForReuse(folder, 'run'));
  const runCounts = await old.runCounts();
  const byIdentity = await scenariosIn(old, runCounts);
  const now = { experiment, awaited: awaitedLevels(experiment, expectations) };
  const then = { experiment: old.experiment, awaited: awaitedLevels(old.experiment, old.manifest.expect) };
  const heldFor = (scenario: Scenario): Held | undefined => {
    const held = byIdentity.get(fingerprintOf(scenario));
    return held && !couldStopBefore(held.runs, scenario, now, then) ? held : undefined;
  };
  const obstacle = outputObstacle(experiment, old.experiment) ?? scenarioObstacle(experiment, heldFor);
  if (obstacle) {
    warn(`nothing in ${folder} can be reused: ${obstacle}`);
    return { folder, storedFor: () => undefined };
  }

  const resultAt = await old.index();
  const curvesAt = await indexJsonLines<WholeCurves>(
    await old.files.verified(CURVES_FILE, signal),
    runCounts.length,
  );
  const needsRows =
    experiment.output.runs || (old.files.has(RUNS_FILE) && lacksHistograms(await resultAt(1)));
  const rows = needsRows && (await RunsFile.open(await old.files.verified(RUNS_FILE, signal), runCounts));

  async function* partsOf(
    { number, runs }: Held,
    scenario: Scenario,
  ): AsyncGenerator<PartialResult<TallyWithCurves>> {
    const { scenario: before, record } = await resultAt(number);
    const pieces =
      rows && experiment.output.runs
        ? withPrefix(rows.rowsOf(number), rowPrefix(before), rowPrefix(scenario))
        : [];
    for await (const piece of pieces) yield { runs: 0, texts: { [RUNS_FILE]: piece } };
    const { marks, ...curves } = await curvesAt(number);
    const histograms = record.histograms ?? (rows ? await histogramsFromRows(rows, before, runs) : undefined);
    yield { runs, texts: {}, tally: { ...record, curves, histograms, marks } };
  }

  return {
    folder,
    storedFor(scenario) {
      const held = heldFor(scenario);
      return held && { runs: held.runs, parts: () => partsOf(held, scenario) };
    },
  };
}

function lacksHistograms({ scenario, record }: ScenarioResult): boolean {
  return !record.histograms && usersMeasuresIn(scenario.measures).length > 0;
}

async function scenariosIn(old: Results, runCounts: readonly number[]): Promise<Map<string, Held>> {
  const byIdentity = new Map<string, Held>();
  for await (const { scenario, record } of old.scenarios()) {
    const { number } = scenario;
    if (hasEveryPart(record) && (old.files.has(RUNS_FILE) || !lacksHistograms({ scenario, record })))
      byIdentity.set(fingerprintOf(scenario), { number, runs: runCounts[number - 1] });
  }
  return byIdentity;
}

/** Every precision is checked at the same counts, so a job at least as fine cannot stop where the old one did not. */
function couldStopBefore(runs: number, scenario: Scenario, now: StoppingRule, then: StoppingRule): boolean {
  if (scenario.runs < runs) return true;
  const firstCheck = stoppingFor(now.experiment, scenario, now.awaited)?.nextCheck(0) ?? Infinity;
  const stillAwaited = new Set(awaitedBoards(scenario, now.awaited));
  const isLooser =
    (now.experiment.precision ?? 0) > (then.experiment.precision ?? 0) ||
    awaitedBoards(scenario, then.awaited).some((board) => !stillAwaited.has(board));
  return firstCheck < runs && isLooser;
}

function outputObstacle({ output }: Experiment, old: Experiment): string | undefined {
  if (output.runs && !old.output.runs) return 'it has no runs.csv';
  return output.curve_every === old.output.curve_every ? undefined : 'it has another `output.curve_every`';
}

function scenarioObstacle(
  experiment: Experiment,
  heldFor: (scenario: Scenario) => Held | undefined,
): string | undefined {
  for (const scenario of scenariosOf(experiment)) if (heldFor(scenario)) return undefined;
  return 'each of its scenarios differs in a setting, a file or the seed, or has more runs than this job may play';
}
