import type { Size } from './board.js';
import type { Engine, Job, Setup, Simulation } from './game.js';
import type { Recording } from './recording.js';

export interface SimulationEngine extends Engine {
  openSimulation(setup: Setup, size: Size): Simulation;
}

/** An engine that plays one board after another on a single simulation. */
export function simulationEngine(parts: Omit<SimulationEngine, 'lanes' | 'play'>): SimulationEngine {
  return {
    ...parts,
    lanes: 1,
    play: (job, recording) => playOneByOne(parts.openSimulation(job.setup, job.size), job, recording),
  };
}

function playOneByOne(simulation: Simulation, job: Job, recording: Recording): void {
  const counts = new Int32Array(simulation.counts.length);
  for (const slot of job.slots) {
    simulation.start(job.deal(slot));
    let turn = 0;
    while (!isOver(simulation, turn, job)) {
      counts.set(simulation.counts);
      const played = simulation.advance(job.turns - turn);
      recording.observe(slot, counts, turn, turn + played);
      turn += played;
    }
    recording.observe(slot, simulation.counts, turn, turn + 1);
  }
}

export function isOver(
  { counts }: Simulation,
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
