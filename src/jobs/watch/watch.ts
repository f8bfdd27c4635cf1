import { once } from 'node:events';
import { basename, dirname, extname, join, resolve } from 'node:path';
import { checkEngine } from '../../experiment/engines.js';
import { type Experiment, scenariosOf } from '../../experiment/experiment.js';
import { withHeadlineMeasure } from '../../experiment/headline.js';
import { type LoadedExperiment, type LoadOptions, loadExperiment } from '../../experiment/load.js';
import { PlayError } from '../../experiment/play-error.js';
import { renewPrintedLines } from '../../games/code/code-process.js';
import { InputError } from '../../input/input-error.js';
import { Pool, threadCount } from '../../runner/pool.js';
import { discardResults, makeFolder } from '../../store/claim-and-fill.js';
import { planFolder } from '../../store/folder-plan.js';
import { withLock } from '../../store/lock.js';
import { Results } from '../../store/results.js';
import type { Comparison } from '../../studies/compare/compare.js';
import type { Sides } from '../../studies/compare/match-scenarios.js';
import type { RunAnswer } from '../../studies/run/answer.js';
import type { RunReuse } from '../../studies/run/reuse.js';
import { runStudy } from '../../studies/run/run.js';
import { compareResults } from '../compare.js';
import { type PlayOptions, warnerOf } from '../options.js';
import { perform } from '../perform-study.js';
import { ensureReport } from '../report.js';
import { type Run, reuseFor } from '../run.js';
import { FirstRuns } from './first-runs.js';
import { WatchFolder } from './folder.js';
import { Saves } from './saves.js';

/** After the save. It leaves time to spare within two seconds. */
const FIRST_ANSWER_MILLISECONDS = 1500;
/** However long loading took. */
const LEAST_PLAY_MILLISECONDS = 200;

export interface WatchOptions extends LoadOptions, PlayOptions {
  readonly signal: AbortSignal;
}

/** Is told what happens, in this order for each play. */
export interface Watcher {
  saved(isPlayAbandoned: boolean): void;
  /** In a long job. If no run has ended when it is due, `slow` is called then. */
  firstAnswer(experiment: Experiment, answer: RunAnswer): void | Promise<void>;
  slow(): void;
  answer(run: Run, seconds: number): void | Promise<void>;
  /** One of these three, where there are earlier results. */
  compared(comparison: Comparison, sides: Sides<Results>): void;
  notComparable(reason: InputError): void;
  unchanged(): void;
  /** One of these two. */
  finished(folder: string): void;
  failed(error: unknown): void;
}

/** Plays an experiment file now, and again whenever anything that it reads is saved. It ends only by `signal`. */
export async function watchExperiment(file: string, options: WatchOptions, watcher: Watcher): Promise<never> {
  const { signal } = options;
  threadCount(options.workers);
  const folder = new WatchFolder(options.out ?? join('results', `${basename(file, extname(file))}-watch`));
  makeFolder(folder.path);
  let [stopper, savedAt] = [new AbortController(), 0];
  const onSave = (time: number): void => {
    savedAt = time;
    stopper.abort();
  };
  const saves = new Saves(dirname(resolve(file)), onSave, warnerOf(options));
  // Results that were there before this call may hold code that the user has not named.
  const trusted = new Set<string>();
  signal.addEventListener('abort', () => stopper.abort());

  return withLock(folder.path, async () => {
    folder.claim(options.overwrite);
    try {
      for (;;) {
        const play = new Play(folder, { ...options, signal: stopper.signal }, watcher, savedAt);
        const isAbandoned = await play.perform(file, saves, trusted);
        if (!stopper.signal.aborted) await once(stopper.signal, 'abort');
        signal.throwIfAborted();
        stopper = new AbortController();
        saves.forget();
        watcher.saved(isAbandoned);
      }
    } finally {
      await saves.close();
      await folder.tidy();
    }
  });
}

/** What follows one save. */
class Play {
  private firstAnswerTimer: NodeJS.Timeout | undefined;
  private isFirstAnswerDue = false;

  constructor(
    private readonly folder: WatchFolder,
    private readonly options: WatchOptions,
    private readonly watcher: Watcher,
    private readonly savedAt: number,
  ) {}

  /** Resolves to whether it was abandoned before its answer. */
  async perform(file: string, saves: Saves, trusted: Set<string>): Promise<boolean> {
    const { folder, options, watcher } = this;
    let hasAnswer = false;
    try {
      renewPrintedLines();
      const loaded = await loadExperiment(file, { ...options, onRead: saves });
      folder.claim();
      checkEngine(scenariosOf(loaded.experiment), options.engine);
      const [before, { hash }] = [folder.current?.hash, planFolder(runStudy(loaded).job, {}).manifest];
      const run = await PlayError.withHint(loaded.origin, () => this.play(loaded, before === hash));
      hasAnswer = true;
      await watcher.answer(run, (performance.now() - this.savedAt) / 1000);
      await ensureReport(run.results.files, run.answer, {});
      await folder.advance();
      trusted.add(hash);
      if (before === hash) watcher.unchanged();
      else if (before !== undefined) await this.compare(trusted.has(before));
      watcher.finished(folder.path);
    } catch (error) {
      if (options.signal.aborted) return !hasAnswer;
      watcher.failed(error);
    }
    return false;
  }

  /** The same runs are not played again, but their `expect` or their headline may have changed. */
  private async play(loaded: LoadedExperiment, hasSameRuns: boolean): Promise<Run> {
    const { folder, options } = this;
    const first = new FirstRuns(loaded, options);
    try {
      // If those files have been changed, the runs are played after all.
      const held =
        hasSameRuns &&
        (await reuseFor(loaded, { reuse: folder.path, signal: options.signal }).catch(() => undefined));
      const reuse = held || (await this.playFirst(loaded, first));
      const into = { ...options, out: folder.next, overwrite: true };
      const { files, answer, effort } = await perform(runStudy(loaded, reuse), into, { hasPage: false });
      const whole = {
        played: effort.played + effort.reused,
        reused: 0,
        engines: new Set([...effort.engines, ...first.engines]),
      };
      return {
        results: new Results(files, loaded.experiment),
        answer: answer as RunAnswer,
        effort: held ? effort : whole,
      };
    } finally {
      clearTimeout(this.firstAnswerTimer);
      this.isFirstAnswerDue = false;
    }
  }

  private async playFirst(loaded: LoadedExperiment, first: FirstRuns): Promise<RunReuse> {
    const { options, watcher } = this;
    const { signal } = options;
    const deadline = Math.max(
      this.savedAt + FIRST_ANSWER_MILLISECONDS,
      performance.now() + LEAST_PLAY_MILLISECONDS,
    );
    const answerIfDue = async (): Promise<void> => {
      if (!this.isFirstAnswerDue || first.runs === 0) return;
      this.isFirstAnswerDue = false;
      await watcher.firstAnswer(
        withHeadlineMeasure(loaded.experiment, loaded.headline),
        await first.answer(),
      );
    };
    this.firstAnswerTimer = setTimeout(() => {
      this.isFirstAnswerDue = true;
      if (first.runs === 0) watcher.slow();
      answerIfDue().catch((error) => watcher.failed(error));
    }, deadline - performance.now());

    const pool = new Pool(threadCount(options.workers));
    try {
      signal.throwIfAborted();
      await Promise.race([first.play(pool, deadline, answerIfDue), once(signal, 'abort')]);
      signal.throwIfAborted();
    } finally {
      await pool.close();
    }
    return { folder: this.folder.path, storedFor: (scenario) => first.storedFor(scenario) };
  }

  private async compare(allowCode: boolean): Promise<void> {
    const { folder, options, watcher } = this;
    try {
      const sides = {
        a: Results.open(folder.previous, { allowCode }),
        b: Results.open(folder.path, { allowCode }),
      };
      const into = { ...options, out: folder.comparison, overwrite: true };
      watcher.compared(await compareResults(sides, { a: 'before', b: 'after' }, into), sides);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      watcher.notComparable(error);
    } finally {
      await discardResults(folder.comparison);
    }
  }
}
