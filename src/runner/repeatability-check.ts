import { type PlayRunsOptions, playNumbered, playRuns } from '../experiment/play-runs.js';
import { type RunRange, type Scenario, specOfScenario } from '../experiment/scenario.js';
import { codeIn } from '../experiment/user-modules.js';
import { printFirstLines } from '../games/code/console.js';
import { filesOf, ModuleSupervisor } from '../games/code/supervisor.js';
import type { Recording } from '../games/recording.js';
import { InputError } from '../input/input-error.js';
import type { Batch } from './batch.js';

/** Every so many runs are checked: more of a scenario's first runs, since a short job has no others. */
const [EARLY_SPACING, EARLY_RUNS, LATER_SPACING] = [16, 1024, 128];

/**
 * Plays one scenario's runs of users' code. A module's variables last from run to run, and code that lets them change
 * a run would give other results on other workers. So a sample is played again, in a copy that has played other runs.
 */
export class ModuleCopies {
  private readonly playing = new ModuleSupervisor(printFirstLines);
  private checking: ModuleSupervisor | undefined;
  private checks = 0;

  /** Throws `InputError` if a run comes out differently the second time. */
  play(scenario: Scenario, options: RunRange & Pick<Batch, 'isTrial'> & PlayRunsOptions): Recording {
    const { firstRun, engine } = options;
    const played = playRuns(scenario, { ...options, supervisor: this.playing, checksums: true });
    const sample = sampleOf(scenario, options);
    if (sample.length === 0) return played;
    // The second copy may come to hold the same stale state, and then agree. So it is renewed, ever less often since that takes time.
    if (isPowerOfTwo(++this.checks)) this.checking = new ModuleSupervisor();
    const again = playNumbered(scenario, sample, {
      engine,
      supervisor: this.checking,
      scriptOf(run) {
        const picks = played.picks[run - firstRun];
        return picks && { picks, asksModules: true };
      },
      curves: false,
      followEvery: options.followEvery,
      checksums: true,
    });
    const differing = sample.findLast(
      (run, slot) => again.checksumOf(slot) !== played.checksumOf(run - firstRun),
    );
    if (differing !== undefined) throw unrepeatable(scenario, differing);
    return played;
  }
}

/** The runs to play again, the last first. That one follows the most runs, but checking it in every short batch would cost too much. */
function sampleOf(
  scenario: Scenario,
  { firstRun, runs, isTrial }: RunRange & Pick<Batch, 'isTrial'>,
): number[] {
  const last = firstRun + runs - 1;
  const isLastChecked = runs >= EARLY_SPACING || (last === scenario.runs && last > 1);
  // Entrants change seats from run to run, and an even spacing would check only one seating.
  const oddness = scenario.entrants ? 1 : 0;
  const sample: number[] = [];
  for (let run = last; run >= firstRun; run--) {
    const spacing = isTrial ? 1 : (run <= EARLY_RUNS ? EARLY_SPACING : LATER_SPACING) + oddness;
    if (run % spacing === 0 || (run === last && isLastChecked)) sample.push(run);
  }
  return sample;
}

function isPowerOfTwo(count: number): boolean {
  return (count & (count - 1)) === 0;
}

function unrepeatable(scenario: Scenario, run: number): InputError {
  return new InputError(
    `scenario ${scenario.number}, run ${run} came out differently when it was played a second time`,
    {
      file: filesOf(codeIn(specOfScenario(scenario))),
      hint:
        'The likely cause is a variable outside the functions, or a static field, that one run changes and the next reads. ' +
        "Keep a run's own state in what `setup` returns, in its creatures or in its layers, and a player's in its own fields.",
    },
  );
}
