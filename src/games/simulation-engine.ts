import type { Size } from './board.js';
import type { Engine, Job, Setup, Simulation } from './game.js';
import { LoopFinder } from './loop-finder.js';
import type { Recording } from './recording.js';

export interface SimulationEngine extends Engine {
  openSimulation(setup: Setup, size: Size): Simulation;
}

/** An engine that plays one board after another on a single simulation. */
export function simulationEngine(parts: Omit<SimulationEngine, 'lanes' | 'play'>): SimulationEngine {
  return {
    ...parts,
    lanes: 1,
    play(job, recording) {
      const runs = new OneByOne(parts.openSimulation(job.setup, job.size), job, recording);
      while (runs.step());
    },
  };
}

/** Plays a job's runs on one simulation, a step at a time, so that a step of users' code can be given a time limit. */
export class OneByOne {
  private readonly countsBefore: Int32Array;
  private readonly loopFinder?: LoopFinder;
  /** Where runs can loop: each species' count, turn after turn. */
  private readonly log: Int32Array;
  private finished = 0;
  private isPlaying = false;
  private turn = 0;

  constructor(
    private readonly simulation: Simulation,
    private readonly job: Job,
    private readonly recording: Recording,
  ) {
    const { counts, looping } = simulation;
    this.countsBefore = new Int32Array(counts.length);
    this.loopFinder = looping && new LoopFinder(looping.rulePeriod, job.turns);
    this.log = new Int32Array(looping ? (job.turns + 1) * counts.length : 0);
  }

  /** Starts a run, or advances it once. Returns false if there was none left to play. */
  step(): boolean {
    const { simulation, job } = this;
    if (this.finished === job.slots.length) return false;
    const slot = job.slots[this.finished];
    if (this.isPlaying) this.advance(slot);
    else this.start(slot);
    const round = this.loopToWorkOut(slot);
    if (round || isOver(simulation, this.turn, job)) this.finish(slot, round);
    return true;
  }

  private start(slot: number): void {
    this.simulation.start(this.job.deal(slot));
    this.loopFinder?.startRun();
    this.isPlaying = true;
    this.turn = 0;
  }

  private advance(slot: number): void {
    const { simulation, countsBefore, turn } = this;
    for (let species = 0; species < countsBefore.length; species++)
      countsBefore[species] = simulation.counts[species];
    this.turn += simulation.advance(this.job.turns - turn);
    this.recording.observe(slot, countsBefore, turn, this.turn);
  }

  /** The counts of the latest turns, if the run has just been found to repeat them and need not be played on. */
  private loopToWorkOut(slot: number): Int32Array | undefined {
    const { loopFinder, log, turn } = this;
    const { counts, looping } = this.simulation;
    if (!loopFinder || !looping) return undefined;
    for (let species = 0; species < counts.length; species++)
      log[turn * counts.length + species] = counts[species];
    const period = turn === loopFinder.nextCheck ? loopFinder.check(looping) : 0;
    if (period === 0) return undefined;
    this.recording.noteLoop(slot, counts);
    return looping.isPlayedOut
      ? undefined
      : log.subarray((turn + 1 - period) * counts.length, (turn + 1) * counts.length);
  }

  private finish(slot: number, round?: Int32Array): void {
    this.recording.observe(slot, this.simulation.counts, this.turn, this.turn + 1);
    if (round) this.recording.repeat(slot, round, this.job.turns);
    this.isPlaying = false;
    this.finished++;
  }
}

export function isOver(
  { counts }: Pick<Simulation, 'counts'>,
  turn: number,
  { turns, until }: Pick<Job, 'turns' | 'until'>,
): boolean {
  let alive = 0;
  for (let species = 0; species < counts.length; species++) if (counts[species] > 0) alive++;
  return turn >= turns || (until === 'decided' && alive <= 1);
}

/** Plays exactly this many turns. */
export function playTurns(simulation: Simulation, turns: number): void {
  for (let left = turns; left > 0; ) left -= simulation.advance(left);
}
