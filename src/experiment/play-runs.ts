import { thread } from '../games/code/thread-status.js';
import type { Script, Start, Supervisor, Workload } from '../games/game.js';
import { Recording, type Wanted } from '../games/recording.js';
import { InputError } from '../input/input-error.js';
import { MarkRecorder } from '../stats/marks.js';
import { SeriesRecorder } from '../stats/series.js';
import { slotsOf } from '../stats/totals.js';
import { dealerFor } from './boards/dealer.js';
import { chooseEngine } from './engines.js';
import { compiledFormulas } from './formulas/compile.js';
import { merged } from './merged.js';
import { PlayError } from './play-error.js';
import type { RunRange } from './scenario.js';
import { type Scenario, workloadOf } from './scenario.js';

export interface PlayRunsOptions extends Pick<Wanted, 'curves' | 'checksums' | 'isTrial'> {
  /** Follows the game's series at every so many turns, and its marks. By default it follows neither. */
  readonly followEvery?: number;
  /** Default: the fastest that fits. */
  readonly engine?: string;
  /** For a scenario with users' code. */
  readonly supervisor?: Supervisor;
  /** For runs that have been played before, so that no player searches again. */
  readonly scriptOf?: (run: number) => Script | undefined;
  readonly onEngine?: (name: string) => void;
}

/** Plays runs in this thread. A run's place among them, from 0, is its slot in the recording. */
export function playRuns(scenario: Scenario, options: RunRange & PlayRunsOptions): Recording {
  return playNumbered(
    scenario,
    slotsOf(options).map((slot) => options.firstRun + slot),
    options,
  );
}

export function playNumbered(
  scenario: Scenario,
  runs: readonly number[],
  options: PlayRunsOptions,
): Recording {
  const { supervisor, curves, checksums, scriptOf, onEngine } = options;
  const formulas = compiledFormulas(scenario);
  const history = formulas.some(({ needsHistory }) => needsHistory);
  const recording = new Recording(runs.length, scenario.species.length, {
    history,
    curves,
    checksums,
    isTrial: options.isTrial,
    ...followersOf(scenario, runs, options.followEvery),
  });
  const dealer = dealerFor(scenario);
  for (const { workload, slots } of groupsBySize(scenario, runs)) {
    const engine = chooseEngine(scenario.game, workload, slots.length, options.engine);
    let lastDealt = slots[0];
    const deal = (slot: number): Start => {
      lastDealt = slot;
      if (supervisor) thread.status.noteRun(scenario.number, runs[slot]);
      const start = dealer(runs[slot]);
      recording.outcomes.coinSeeds[slot] = start.coinSeed;
      return scriptOf ? merged(start, { script: scriptOf(runs[slot]) }) : start;
    };
    const job = merged(workload, { setup: merged(workload.setup, { supervisor }), slots, deal });
    try {
      engine.play(job, recording);
    } catch (cause) {
      // A user's code is refused with its file and a hint, which a `PlayError` would lose.
      if (supervisor && cause instanceof InputError) {
        throw new InputError(`scenario ${scenario.number}, run ${runs[lastDealt]}: ${cause.problem}`, {
          ...cause.place,
          hint: cause.hint,
        });
      }
      throw new PlayError(scenario, { firstRun: runs[lastDealt], runs: 1 }, cause);
    }
    onEngine?.(engine.name);
  }
  const { outcomes } = recording;
  for (const { name, valuesIn } of formulas) outcomes.measures[name] = valuesIn(outcomes);
  return recording;
}

function followersOf(
  { game: { series = [], maps = [] }, boards }: Scenario,
  runs: readonly number[],
  every: number | undefined,
): Pick<Wanted, 'series' | 'marks'> {
  if (every === undefined) return {};
  return {
    series: series.length > 0 ? new SeriesRecorder(series.length, every) : undefined,
    marks:
      maps.length > 0 ? new MarkRecorder(maps.length, (slot) => (runs[slot] - 1) % boards.pass) : undefined,
  };
}

/** An engine takes boards of one size at a time. */
function groupsBySize(
  scenario: Scenario,
  runs: readonly number[],
): Iterable<{ workload: Workload; slots: number[] }> {
  const slots = slotsOf({ runs: runs.length });
  if (scenario.boards.shapes().length === 1) return [{ workload: workloadOf(scenario, runs[0]), slots }];
  const groups = new Map<string, { workload: Workload; slots: number[] }>();
  for (const slot of slots) {
    const workload = workloadOf(scenario, runs[slot]);
    const key = `${workload.size.rows}x${workload.size.columns}`;
    if (!groups.get(key)?.slots.push(slot)) groups.set(key, { workload, slots: [slot] });
  }
  return groups.values();
}
