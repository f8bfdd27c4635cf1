import type { Engine, Job, Simulation, Viewer } from './game.js';
import { LoopFinder } from './loop-finder.js';
import { Playthrough } from './playthrough.js';
import type { Recording } from './recording.js';

export interface SimulationEngine extends Engine, Viewer {}

/** An engine that plays one board after another on a single simulation. */
export function simulationEngine(parts: Omit<SimulationEngine, 'lanes' | 'play'>): SimulationEngine {
  return {
    ...parts,
    lanes: 1,
    play(job, recording) {
      const { setup, size, slots } = job;
      const recorder = new RunRecorder(parts.openSimulation(setup, size), job, recording);
      const playAll = (): void => {
        for (const slot of slots) recorder.play(slot);
      };
      if (setup.supervisor) setup.supervisor.run(playAll);
      else playAll();
    },
  };
}

/** Plays runs to their ends, and writes down what happens. */
class RunRecorder {
  private readonly run: Playthrough;
  private readonly countsBefore: Int32Array;
  private readonly loopFinder?: LoopFinder;
  /** Where runs can loop: each species' count, turn after turn. */
  private readonly log: Int32Array;

  constructor(
    simulation: Simulation,
    private readonly job: Job,
    private readonly recording: Recording,
  ) {
    const { counts, looping } = simulation;
    this.run = new Playthrough(simulation, job);
    this.countsBefore = new Int32Array(counts.length);
    this.loopFinder = looping && new LoopFinder(looping.rulePeriod, job.turns);
    this.log = new Int32Array(looping ? (job.turns + 1) * counts.length : 0);
  }

  play(slot: number): void {
    const { run, job, recording } = this;
    const { simulation } = run;
    run.start(job.deal(slot));
    this.loopFinder?.startRun();
    if (recording.series) this.noteSeries(slot, recording.series.every);
    let loop = this.loopToWorkOut(slot);
    while (!loop && !run.isOver) {
      this.advance(slot);
      if (recording.series) this.noteSeries(slot, recording.series.every);
      loop = this.loopToWorkOut(slot);
    }
    recording.count(slot, simulation.counts, run.turn, run.turn + 1);
    if (run.win) recording.decide(slot, run.win.species, run.win.turn);
    if (loop) recording.repeat(slot, loop, job.turns);
    if (recording.isTrial) simulation.details?.();
    simulation.finish?.(recording, slot);
    if (recording.marks) recording.noteMarks(slot, job.size.rows * job.size.columns, simulation);
  }

  private noteSeries(slot: number, every: number): void {
    const { turn, isOver, simulation } = this.run;
    const values = (isOver || turn % every === 0) && simulation.seriesValues?.();
    if (values) this.recording.noteSeries(slot, turn, values, isOver);
  }

  private advance(slot: number): void {
    const { run, countsBefore } = this;
    const { turn, simulation } = run;
    for (let species = 0; species < countsBefore.length; species++)
      countsBefore[species] = simulation.counts[species];
    run.advance();
    this.recording.count(slot, countsBefore, turn, run.turn);
  }

  /** The counts of the latest turns, if the run has just been found to repeat them and need not be played on. */
  private loopToWorkOut(slot: number): Int32Array | undefined {
    const { loopFinder, log } = this;
    const { turn, simulation } = this.run;
    const { counts, looping } = simulation;
    if (!loopFinder || !looping) return undefined;
    for (let species = 0; species < counts.length; species++)
      log[turn * counts.length + species] = counts[species];
    const period = turn === loopFinder.nextCheck ? loopFinder.check(looping) : 0;
    if (period === 0) return undefined;
    if (!simulation.isOver('decided')) this.recording.noteLoop(slot);
    return looping.isPlayedOut
      ? undefined
      : log.subarray((turn + 1 - period) * counts.length, (turn + 1) * counts.length);
  }
}
