import { estimateIn } from '../../experiment/estimates.js';
import {
  confirmingSeed,
  narrowTo,
  scenarioOf,
  scenariosOf,
  specOfExperiment,
} from '../../experiment/experiment.js';
import { keyOf } from '../../experiment/figure-names.js';
import { canBeWon } from '../../experiment/headline.js';
import type { LoadedExperiment } from '../../experiment/load.js';
import { type NotableGame, notableGames } from '../../experiment/notable-games.js';
import { isExact } from '../../experiment/scenario.js';
import { storeFrames } from '../../runner/capture-frames.js';
import type { Study } from '../../runner/study.js';
import { quantileOf } from '../../stats/distributions.js';
import type { Estimate } from '../../stats/intervals.js';
import { UNDECIDED_RATE } from '../../stats/measures.js';
import { rateOf } from '../../stats/summary.js';
import {
  type Cell,
  csvLines,
  decimal,
  decimalIn,
  estimateCells,
  estimateColumns,
  scenarioHeader,
} from '../../store/csv.js';
import { distinctPlayers, playersOf, type SidePlayer } from '../players.js';
import { openingTurns, shortGames, type TuneVerdict } from './evaluator.js';
import { type Gap, gapOf } from './gap.js';
import { type LandscapePoint, landscapeOf, pointOf } from './landscape.js';
import { planTuning, type TunePlan, type TuneSettings } from './plan.js';
import { FINALISTS, type Finalist, Search } from './search.js';
import { missOf, type Target } from './targets.js';
import { speciesFileNames, TUNED_FILE, tunedFiles } from './tuned-file.js';

const PLAY_COLUMNS = ['verdict', 'median_turns', ...['undecided', 'short'].flatMap(estimateColumns)];

/** A finalist, with its figures from the confirming runs alone. */
export interface Candidate extends Omit<LandscapePoint, 'is_ruled_out'> {
  /** Its largest miss, or null if a target's measure is unknown. */
  readonly distance: number | null;
  readonly verdict: TuneVerdict;
  /** For each target, the interval that must lie within it, which is wider than the 95% one. An old folder has none. */
  readonly verdict_bounds?: readonly Pick<Estimate, 'low' | 'high'>[];
  /** A game that nobody can win has none, and an old folder may lack it. */
  readonly games?: Games;
}

/** How a candidate's games go. */
export interface Games {
  readonly median_turns: number;
  readonly undecided: Estimate;
  /** The share of these runs that were found to repeat in an exact cycle. One that starts late can be missed. */
  readonly looping: number;
  /** The share that is decided within `opening_turns`. */
  readonly short: Estimate;
  readonly opening_turns: number;
}

export interface Tuned {
  readonly keys: readonly string[];
  readonly targets: readonly Target[];
  readonly tolerance: number;
  readonly reached: boolean;
  /** The best first. */
  readonly candidates: readonly Candidate[];
  readonly scenarios: number;
  /** Whether the scenarios are a sample of the sweep's settings. */
  readonly is_sample: boolean;
  /** How many scenarios could still reach the targets or, if the best does, do better than it. */
  readonly contenders: number;
  /** Where nothing reaches the one target. An old folder has none. */
  readonly gap?: Gap;
  /** How many could not be judged, because almost none of their games has a target's figure. */
  readonly unjudged: number;
  /** In how many of those most games repeat in an exact cycle. */
  readonly unjudged_looping: number;
  /** In a game with choices. */
  readonly players?: readonly SidePlayer[];
  /** Of the whole search. */
  readonly runs: number;
  /** Every scenario or, of very many, a selection. An old folder may have none. */
  readonly landscape: readonly LandscapePoint[];
  /** Runs of the best candidate, under the seed that confirmed it. */
  readonly watch: { readonly seed: string; readonly games: readonly NotableGame[] };
}

/** Searches an experiment's sweep for the settings nearest the targets. */
export function tuneStudy(loaded: LoadedExperiment, settings: TuneSettings): Study<Tuned> {
  const plan = planTuning(loaded.experiment, settings);
  const { experiment, ...study } = plan;
  const { targets, tolerance } = plan;
  const columns = [
    'rank',
    'runs',
    'distance',
    ...targets.map(keyOf).flatMap(estimateColumns),
    ...PLAY_COLUMNS,
  ];
  return {
    job: {
      kind: 'tune',
      name: `${loaded.name}-tuned`,
      experiment: specOfExperiment(experiment),
      study: { ...study, expectations: loaded.expectations },
      headers: {
        'candidates.csv': scenarioHeader(experiment.sweep, columns),
        [TUNED_FILE]: '',
        ...Object.fromEntries(speciesFileNames(experiment).map((name) => [name, ''])),
      },
      inputs: loaded.inputs,
    },
    scenarios: () => scenariosOf(experiment),
    async run(runner) {
      const { all, finalists, contenders } = await new Search(plan, runner).run();
      const candidates = finalists.slice(0, FINALISTS).map((finalist) => candidateOf(plan, finalist));
      const [best] = candidates;
      const scenario = scenarioOf(experiment, best.scenario);
      const seed = confirmingSeed(experiment);
      const runs = best.runs / scenario.boards.pass;
      const tuned = { ...narrowTo(experiment, best.scenario), seed, runs, precision: null };
      const comment = `Scenario ${best.scenario} of the sweep, with the seed and the runs that confirmed it.`;
      runner.write({
        'candidates.csv': csvLines(
          candidates.map((candidate, index) => candidateCells(candidate, index, targets)),
        ),
        ...tunedFiles(loaded, tuned, runner.folder, comment),
      });
      const games = notableGames(scenario, finalists[0].tally);
      await storeFrames(
        runner,
        games.map((game) => ({ ...game, scenario: { ...scenario, seed, runs: best.runs } })),
      );
      const unjudged = all.filter(({ evaluation }) => evaluation.verdict === 'rarely known');
      return {
        keys: experiment.sweep.map(({ key }) => key),
        targets,
        tolerance,
        reached: best.verdict === 'reaches',
        candidates: canBeWon(experiment) ? candidates : candidates.map(({ games, ...rest }) => rest),
        scenarios: experiment.design.count,
        is_sample: experiment.design.blocks !== undefined,
        contenders,
        gap: gapOf(plan, all, best.scenario),
        unjudged: unjudged.length,
        unjudged_looping: unjudged.filter(({ evaluation }) => evaluation.looping > 0.5).length,
        players: experiment.game.mayChoose
          ? distinctPlayers([...scenariosOf(experiment)].flatMap((each) => playersOf(each)))
          : undefined,
        runs: runner.runs,
        landscape: landscapeOf(plan, all),
        watch: { seed, games },
      };
    },
  };
}

function candidateOf(plan: TunePlan, finalist: Finalist): Candidate & { games: Games } {
  const { is_ruled_out, ...point } = pointOf(plan, finalist);
  const { evaluation, totals, tally } = finalist;
  const scenario = scenarioOf(plan.experiment, point.scenario);
  const distance = Math.max(
    ...plan.targets.map((target, index) => missOf(target, point.estimates[index].value ?? Number.NaN)),
  );
  return {
    ...point,
    distance: Number.isNaN(distance) ? null : distance,
    verdict: evaluation.verdict,
    verdict_bounds: evaluation.verdictBounds?.map(({ low, high }) => ({
      low: finite(low),
      high: finite(high),
    })),
    games: {
      median_turns: quantileOf(tally.distributions.lengths, 0.5),
      undecided: estimateIn(scenario, totals, { measure: UNDECIDED_RATE, species: 0 }),
      looping: evaluation.looping,
      short: rateOf(shortGames(scenario, tally), totals.runs, isExact(scenario)),
      opening_turns: openingTurns(scenario),
    },
  };
}

function finite(bound: number): number | null {
  return Number.isFinite(bound) ? bound : null;
}

function candidateCells(
  candidate: Candidate & { games: Games },
  index: number,
  targets: readonly Target[],
): Cell[] {
  const { scenario, swept, runs, distance, estimates, verdict, games } = candidate;
  const ofPlay = [verdict, games.median_turns, ...[games.undecided, games.short].flatMap(estimateCells)];
  return [
    scenario,
    ...swept,
    index + 1,
    runs,
    decimal(distance),
    ...estimates.flatMap(({ value, low, high }, at) =>
      [value, low, high].map(decimalIn(targets[at].measure)),
    ),
    ...ofPlay,
  ];
}
