import { messageOf } from '../input/input-error.js';
import { shellWord } from '../input/words.js';
import type { ScenarioSpec } from './spec.js';

type Failing = Pick<ScenarioSpec, 'number' | 'seed'>;

/** An error while boards were being played. */
export class PlayError extends Error {
  override readonly name = 'PlayError';
  /** The command that plays the failing run again, where there is one. */
  hint: string | undefined;

  constructor(
    readonly scenario: Failing,
    readonly range: { readonly firstRun: number; readonly runs: number },
    cause: unknown,
  ) {
    const { firstRun, runs } = range;
    const which = runs === 1 ? `run ${firstRun}` : `runs ${firstRun} to ${firstRun + runs - 1}`;
    super(`scenario ${scenario.number}, ${which}: ${messageOf(cause)}`, { cause });
  }

  /** For an error from a worker, which keeps only its message on the way, and may name its run already. */
  static from(scenario: Failing, range: { firstRun: number; runs: number }, cause: unknown): PlayError {
    const [, number, run, problem] = /^scenario (\d+), run (\d+): (.*)$/s.exec(messageOf(cause)) ?? [];
    if (!problem) return new PlayError(scenario, range, cause);
    return new PlayError(
      { ...scenario, number: Number(number) },
      { firstRun: Number(run), runs: 1 },
      problem,
    );
  }

  /** Does work that plays an experiment's scenarios. `origin` is the words that name the experiment to a command. */
  static async withHint<Result>(
    origin: readonly string[] | undefined,
    work: () => Promise<Result>,
  ): Promise<Result> {
    try {
      return await work();
    } catch (error) {
      if (origin && error instanceof PlayError && error.range.runs === 1) {
        const [file, ...options] = origin;
        const { number, seed } = error.scenario;
        const words = [
          file,
          `${error.range.firstRun}`,
          '--scenario',
          `${number}`,
          `--seed=${seed}`,
          ...options,
        ];
        error.hint ??= `To repeat it: formicary replay ${words.map(shellWord).join(' ')}`;
      }
      throw error;
    }
  }
}
