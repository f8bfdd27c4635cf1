import { NOBODY } from '../../stats/outcomes.js';
import { describeSize } from '../board.js';
import type { Engine, Job, Workload } from '../game.js';
import { isAtMostOneLeft } from '../last-one-left.js';
import { LoopFinder } from '../loop-finder.js';
import type { Recording } from '../recording.js';
import { hasCode } from './own-species.js';
import { ANT, BEETLE, completeRules, rulePeriodOf } from './rules.js';
import { LANES, MAX_SIDE, SimdLanes } from './simd-lanes.js';

/** One for the thread: starting WebAssembly costs more than a small batch does. */
let sharedLanes: SimdLanes | undefined;

export const simdEngine: Engine = {
  name: 'simd',
  lanes: LANES,
  objection,
  nanosecondsPerTurn: ({ size }) => 2000 + 170 * size.rows * size.columns,
  play(job, recording) {
    sharedLanes ??= new SimdLanes();
    new SideBySide(sharedLanes, job, recording).play();
  },
};

function objection({ setup, size }: Workload): string | undefined {
  if (hasCode(setup)) return 'it plays only the built-in ants and beetles';
  if (Math.max(size.rows, size.columns) <= MAX_SIDE) return undefined;
  return `it takes boards up to ${MAX_SIDE}×${MAX_SIDE}, and this one is ${describeSize(size)}`;
}

/** Plays a job's runs, giving each lane the next one as its game ends. */
class SideBySide {
  /** Of the game in hand. */
  private readonly counts = new Int32Array(2);
  private readonly slotIn = new Int32Array(LANES);
  private readonly loopFinders: LoopFinder[];
  private readonly idle: number[] = [];
  private dealt = 0;
  private longest = -1;

  constructor(
    private readonly lanes: SimdLanes,
    private readonly job: Job,
    private readonly recording: Recording,
  ) {
    const rulePeriod = rulePeriodOf(completeRules(job.setup.rules));
    this.loopFinders = Array.from({ length: LANES }, () => new LoopFinder(rulePeriod, job.turns));
    for (let lane = LANES - 1; lane >= 0; lane--) this.idle.push(lane);
  }

  play(): void {
    const { lanes, idle, job } = this;
    lanes.setUp(job);
    for (;;) {
      while (idle.length > 0 && this.dealt < job.slots.length) this.start(job.slots[this.dealt++]);
      if (idle.length === LANES) break;
      for (let index = 0, stopped = lanes.playTurn(); index < stopped; index++)
        this.attend(lanes.stoppedLane(index));
    }
    for (let turn = 0; turn <= this.longest; turn++) {
      for (const species of [ANT, BEETLE])
        this.recording.curves.addTurn(species, turn, lanes.countsAt(turn, species));
    }
  }

  private start(slot: number): void {
    const { board } = this.job.deal(slot);
    const lane = this.idle.pop() as number;
    this.slotIn[lane] = slot;
    this.loopFinders[lane].startRun();
    this.lanes.start(lane, board, this.stopTurn(lane));
    this.readCounts(lane);
    this.recording.follow(slot, this.counts, 0);
    if (this.isOver(0)) this.end(lane, 0);
  }

  private readCounts(lane: number): void {
    this.counts[ANT] = this.lanes.count(lane, ANT);
    this.counts[BEETLE] = this.lanes.count(lane, BEETLE);
  }

  private isOver(turn: number): boolean {
    const { turns, until } = this.job;
    return turn >= turns || (until === 'decided' && isAtMostOneLeft(this.counts));
  }

  private stopTurn(lane: number): number {
    return Math.min(this.loopFinders[lane].nextCheck, this.job.turns);
  }

  /** Ends the game in a lane that has stopped, or lets it play on. */
  private attend(lane: number): void {
    const { lanes, counts, job, recording } = this;
    const slot = this.slotIn[lane];
    const turn = lanes.turnsPlayed(lane);
    const loopFinder = this.loopFinders[lane];
    this.readCounts(lane);
    const period =
      turn === loopFinder.nextCheck ? loopFinder.check({ counts, state: () => lanes.state(lane) }) : 0;
    if (period > 0) {
      this.end(lane, turn);
      if (!isAtMostOneLeft(counts)) recording.noteLoop(slot);
      recording.repeat(slot, lanes.recentCounts(lane, period), job.turns);
    } else if (this.isOver(turn)) this.end(lane, turn);
    else lanes.playOn(lane, this.stopTurn(lane));
  }

  private end(lane: number, turn: number): void {
    const { lanes, recording } = this;
    const { turnsPlayed, finals, peaks, history } = recording.outcomes;
    const slot = this.slotIn[lane];
    turnsPlayed[slot] = turn;
    for (let species = ANT; species <= BEETLE; species++) {
      finals[2 * slot + species] = lanes.count(lane, species);
      peaks[2 * slot + species] = lanes.peak(lane, species);
    }
    if (lanes.decidingTurn(lane) >= 0 && lanes.winner(lane) !== NOBODY) {
      recording.decide(slot, lanes.winner(lane), lanes.decidingTurn(lane));
    }
    if (history) recording.follow(slot, lanes.recentCounts(lane, turn), 1);
    this.longest = Math.max(this.longest, turn);
    lanes.end(lane);
    this.idle.push(lane);
  }
}
