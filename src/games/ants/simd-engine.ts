import { NOBODY, type Outcomes } from '../../stats/outcomes.js';
import { countCreatures, describeSize } from '../board.js';
import type { Engine, Job, Workload } from '../game.js';
import type { Recording } from '../recording.js';
import { hasCode } from './own-species.js';
import { ANT, BEETLE } from './rules.js';
import { LANES, MAX_SIDE, SimdLanes } from './simd-lanes.js';

/** One for the thread: starting WebAssembly costs more than a small batch does. */
let sharedLanes: SimdLanes | undefined;

export const simdEngine: Engine = {
  name: 'simd',
  lanes: LANES,
  objection,
  nanosecondsPerTurn: ({ size }) => 2000 + 170 * size.rows * size.columns,
  play,
};

function objection({ setup, size }: Workload): string | undefined {
  if (hasCode(setup)) return 'it plays only the built-in ants and beetles';
  if (Math.max(size.rows, size.columns) <= MAX_SIDE) return undefined;
  return `it takes boards up to ${MAX_SIDE}×${MAX_SIDE}, and this one is ${describeSize(size)}`;
}

function play(job: Job, recording: Recording): void {
  sharedLanes ??= new SimdLanes();
  const lanes = sharedLanes;
  const slotIn = new Int32Array(LANES);
  const counts = new Int32Array(2);
  let dealt = 0;
  let playing = 0;
  let longest = 0;

  function refill(lane: number): void {
    while (dealt < job.slots.length) {
      const slot = job.slots[dealt++];
      const { board } = job.deal(slot);
      countCreatures(board, counts);
      recording.observe(slot, counts, 0, 1);
      const isDecided = counts[ANT] === 0 || counts[BEETLE] === 0;
      if (job.turns === 0 || (isDecided && job.until === 'decided')) continue;
      lanes.start(lane, board);
      slotIn[lane] = slot;
      playing++;
      return;
    }
  }

  lanes.setUp(job);
  for (let lane = 0; lane < LANES; lane++) refill(lane);
  while (playing > 0) {
    for (let index = 0, ended = lanes.playTurn(); index < ended; index++) {
      const lane = lanes.endedLane(index);
      copyOutcome(lanes, lane, recording.outcomes, slotIn[lane]);
      if (recording.outcomes.history) {
        recording.follow(slotIn[lane], lanes.recentCounts(lane, lanes.turnsPlayed(lane)), 1);
      }
      longest = Math.max(longest, lanes.turnsPlayed(lane));
      playing--;
      refill(lane);
    }
  }
  for (let turn = 1; turn <= longest; turn++) {
    for (const species of [ANT, BEETLE]) {
      recording.curves.addTurn(species, turn, lanes.countsAt(turn, species));
    }
  }
}

/** Adds a lane's game to what was recorded of its turn 0. */
function copyOutcome(lanes: SimdLanes, lane: number, outcomes: Outcomes, slot: number): void {
  outcomes.turnsPlayed[slot] = lanes.turnsPlayed(lane);
  for (let species = ANT; species <= BEETLE; species++) {
    const index = slot * outcomes.species + species;
    outcomes.finals[index] = lanes.count(lane, species);
    outcomes.peaks[index] = Math.max(outcomes.peaks[index], lanes.peak(lane, species));
  }
  if (outcomes.winners[slot] === NOBODY && lanes.decidingTurn(lane) > 0 && lanes.winner(lane) !== NOBODY) {
    outcomes.winners[slot] = lanes.winner(lane);
    outcomes.winningTurns[slot] = lanes.decidingTurn(lane);
  }
}
