import { scenarioOf } from '../../experiment/experiment.js';
import { figureKeyText, sharedFigures } from '../../experiment/figure-names.js';
import { canBeWon } from '../../experiment/headline.js';
import type { Scenario } from '../../experiment/scenario.js';
import { tiedKeys } from '../../experiment/sweep-design.js';
import { CHANGED_COLUMNS, CHANGED_FILE, type PairTally } from '../../runner/collectors.js';
import type { Study } from '../../runner/study.js';
import { scenarioHeader } from '../../store/csv.js';
import type { FolderJob } from '../../store/folder-plan.js';
import { hashOf, type Manifest } from '../../store/manifest.js';
import type { Results } from '../../store/results.js';
import { runsVersionOf, whyRunsMayDiffer } from '../../store/upgrade/changes.js';
import { distinctPlayers, playersOf, type SidePlayer } from '../players.js';
import { changesBetween, type FileDiff, type SettingChange } from './changed-settings.js';
import { comparePaired, compareRecords, type ScenarioComparison } from './compare-scenario.js';
import { COMPARISON_FILE, type Findings, writeFindings } from './findings.js';
import { type ScenarioMatching, type Sides, speciesOnlyIn } from './match-scenarios.js';
import { lacksCode, type Pairs, planPairs } from './pairs.js';
import { COMPARISON_COLUMNS } from './rows.js';

export interface Comparison extends Findings {
  /** They differ unless the two sides are one file or folder. */
  readonly names: Sides<string>;
  /** Its name, if A's game is built in. An old folder does not say. */
  readonly game?: string;
  /** A's swept keys. */
  readonly keys: readonly string[];
  /** Those of them that are swept together with the one before. An old folder does not say. */
  readonly tied?: readonly string[];
  /** The runs are unpaired because a side has no runs.csv, and its code was not allowed to play them again. */
  readonly lacksCode?: boolean;
  /** Missing in an old folder, where it is true. */
  readonly can_be_won?: boolean;
  /** The sides are of different results versions, and this is how that could have changed their runs. */
  readonly version_change?: string;
  /** In a game with choices. */
  readonly players?: Sides<readonly SidePlayer[]>;
  readonly changes: readonly SettingChange[];
  readonly files: readonly FileDiff[];
  /** What has no match on the other side. */
  readonly unmatched: Sides<{ scenarios: readonly number[]; species: readonly string[] }>;
}

/** What is known before either side is played. */
export interface ComparisonPlan {
  readonly job: FolderJob;
  readonly names: Sides<string>;
  readonly matching: ScenarioMatching;
}

export function comparisonJob(
  sides: Sides<Pick<Results, 'experiment'> & { readonly manifest: Manifest }>,
  names: Sides<string>,
  inputs: readonly string[],
): FolderJob {
  const sweep = sides.a.experiment.sweep;
  return {
    kind: 'compare',
    name: comparisonName(names),
    study: {
      a: runsHashOf(sides.a.manifest),
      b: runsHashOf(sides.b.manifest),
      unpaired: lacksCode(sides) || undefined,
      headline: headlineOf(sides),
    },
    headers: {
      [COMPARISON_FILE]: scenarioHeader(sweep, COMPARISON_COLUMNS),
      [CHANGED_FILE]: scenarioHeader(sweep, CHANGED_COLUMNS),
    },
    inputs,
  };
}

/** Checks every file that it will read. */
export async function comparisonStudy(
  { job, names, matching }: ComparisonPlan,
  sides: Sides<Results>,
  signal?: AbortSignal,
): Promise<Study<Comparison>> {
  const resultAt = { a: await sides.a.index(), b: await sides.b.index() };
  const pairs = await planPairs(sides, matching.matches, signal);
  const [a, b] = [sides.a.experiment, sides.b.experiment];

  async function* compareAll(records: AsyncIterable<PairTally>): AsyncGenerator<ScenarioComparison> {
    const tallies = records[Symbol.asyncIterator]();
    for (const match of matching.matches) {
      signal?.throwIfAborted();
      yield pairs.matches.has(match)
        ? comparePaired(scenarioOf(a, match.a), scenarioOf(b, match.b), (await tallies.next()).value)
        : compareRecords(await resultAt.a(match.a), await resultAt.b(match.b));
    }
    await tallies.return?.();
  }

  async function playersOn(side: 'a' | 'b'): Promise<SidePlayer[]> {
    const players: SidePlayer[] = [];
    for (const match of matching.matches) {
      const { scenario, record } = await resultAt[side](match[side]);
      players.push(...playersOf(scenario, record));
    }
    return distinctPlayers(players);
  }

  return {
    job,
    scenarios: () => replayedScenarios(pairs),
    async run(runner) {
      const records = await runner.play(pairs.round);
      const keys = a.sweep.map(({ key }) => key);
      const tied = tiedKeys(a.sweep);
      const matched = {
        keys,
        tied,
        scenarios: matching.matches.length,
        rowsEach: sharedFigures(a, b).length,
        headline: headlineOf(sides),
        all: () => compareAll(records),
      };
      return {
        names,
        game: a.game.code ? undefined : a.game.name,
        keys,
        tied,
        lacksCode: lacksCode(sides),
        can_be_won: canBeWon(a) || canBeWon(b),
        version_change: whyRunsMayDiffer(sides.a.manifest, sides.b.manifest),
        players:
          a.game.mayChoose || b.game.mayChoose
            ? { a: await playersOn('a'), b: await playersOn('b') }
            : undefined,
        ...changesBetween(sides),
        unmatched: {
          a: { scenarios: matching.onlyA, species: speciesOnlyIn(a, b) },
          b: { scenarios: matching.onlyB, species: speciesOnlyIn(b, a) },
        },
        ...(await writeFindings(matched, runner)),
      };
    },
  };
}

/** The key of B's headline, or else of A's. */
function headlineOf({ a, b }: Sides<{ readonly manifest: Manifest }>): string | undefined {
  const headline = b.manifest.headline ?? a.manifest.headline;
  return headline && figureKeyText(headline);
}

/** The same for two folders that hold the same runs, whichever version wrote them. */
function runsHashOf(manifest: Manifest): string {
  return hashOf(runsVersionOf(manifest), manifest);
}

function* replayedScenarios({ round }: Pairs): Generator<Scenario> {
  for (let index = 0; index < round.count; index++) {
    const { scenario, against, stored } = round.task(index);
    if (stored || !against) return;
    yield* [scenario, against];
  }
}

/** Such as `old-game-vs-new-game`. */
function comparisonName({ a, b }: Sides<string>): string {
  return [a, b].map((name) => name.replace(/\.(ya?ml|json)$/i, '').replaceAll('/', '-')).join('-vs-');
}
