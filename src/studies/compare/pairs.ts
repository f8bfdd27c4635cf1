import { scenarioOf, specOfExperiment } from '../../experiment/experiment.js';
import { isExact, type Scenario } from '../../experiment/scenario.js';
import { withheldCodeIn } from '../../experiment/user-modules.js';
import { pairPart } from '../../runner/collectors.js';
import type { Round, Stored, Task } from '../../runner/study.js';
import { RunsFile } from '../../store/read-runs.js';
import type { Results } from '../../store/results.js';
import { RUNS_FILE, runReader } from '../../store/runs-csv.js';
import { haveSameBoards } from '../scenario-fingerprint.js';
import { matchLevels } from './match-levels.js';
import type { ScenarioMatch, Sides } from './match-scenarios.js';

/** The matches whose runs can be taken in pairs, and the round that pairs them. */
export interface Pairs {
  readonly matches: ReadonlySet<ScenarioMatch>;
  readonly round: Round<'pairs'>;
}

/** The runs come from the two runs.csv files, which are checked here. If a side has none, both are played again. */
export async function planPairs(
  sides: Sides<Results>,
  all: readonly ScenarioMatch[],
  signal?: AbortSignal,
): Promise<Pairs> {
  const scenariosOf = (match: ScenarioMatch): [Scenario, Scenario] => [
    scenarioOf(sides.a.experiment, match.a),
    scenarioOf(sides.b.experiment, match.b),
  ];
  const matches = lacksCode(sides) ? [] : all.filter((match) => arePaired(...scenariosOf(match)));
  const counts = { a: await sides.a.runCounts(), b: await sides.b.runCounts() };
  const runsOf = (match: ScenarioMatch): number => Math.min(counts.a[match.a - 1], counts.b[match.b - 1]);
  const open = async (side: 'a' | 'b'): Promise<RunsFile> =>
    RunsFile.open(await sides[side].files.verified(RUNS_FILE, signal), counts[side]);
  const files = matches.length > 0 && hasRows(sides) ? { a: await open('a'), b: await open('b') } : undefined;

  function task(index: number): Task<'pairs'> {
    const [scenario, against] = scenariosOf(matches[index]);
    const collect = { is: 'pairs', hasSameBoards: haveSameBoards(scenario, against) } as const;
    const whole = { scenario, against, firstRun: 1, runs: runsOf(matches[index]), collect };
    return { ...whole, stored: files && ((done) => storedPairs(files, whole, done)) };
  }

  const runs = matches.reduce((sum, match) => sum + runsOf(match), 0);
  return { matches: new Set(matches), round: { count: matches.length, task, runs } };
}

/** Whether pairing would take playing a folder's code, which has not been allowed. */
export function lacksCode(sides: Sides<Pick<Results, 'experiment'>>): boolean {
  return (
    !hasRows(sides) &&
    [sides.a, sides.b].some(({ experiment }) => withheldCodeIn(specOfExperiment(experiment)))
  );
}

function hasRows({ a, b }: Sides<Pick<Results, 'experiment'>>): boolean {
  return a.experiment.output.runs && b.experiment.output.runs;
}

/** Runs with one number are alike if they have one seed, or if they are the same boards played without chance. */
function arePaired(a: Scenario, b: Scenario): boolean {
  if (matchLevels(a, b)?.isAligned === false) return false;
  return isExact(a) || isExact(b) ? isExact(a) === isExact(b) && haveSameBoards(a, b) : a.seed === b.seed;
}

function storedPairs(
  files: Sides<RunsFile>,
  task: Task<'pairs'> & { against: Scenario },
  done: number,
): Stored {
  const { scenario, against, runs } = task;
  return {
    runs: runs - done,
    async *parts() {
      let firstRun = done + 1;
      const own = files.a.outcomesOf(scenario.number, firstRun, runs, runReader(scenario));
      const others = files.b.outcomesOf(against.number, firstRun, runs, runReader(against));
      try {
        for await (const outcomes of own) {
          yield pairPart({ ...task, firstRun }, outcomes, (await others.next()).value);
          firstRun += outcomes.runs;
        }
      } finally {
        await others.return(undefined);
      }
    },
  };
}
