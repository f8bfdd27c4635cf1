import { NOBODY } from '../../stats/outcomes.js';
import type { Engine, Job, OwnGame, OwnMeasure, Workload } from '../game.js';
import { Recording } from '../recording.js';
import { OwnSimulation } from './simulation.js';

/** Is told a measure's value in a run, if it is known. */
type Note = (name: string, slot: number, value: number | boolean) => void;

export function ownEngine(game: OwnGame): Engine {
  return {
    name: 'own',
    lanes: 1,
    nanosecondsPerTurn,
    play(job, recording) {
      const { measures, runs } = recording.outcomes;
      for (const { name } of game.description.measures) measures[name] ??= new Float64Array(runs).fill(NaN);
      playRuns(game, job, recording, (name, slot, value) => {
        measures[name][slot] = Number(value);
      });
    },
  };
}

/** Plays a few runs to tell the game's rates, which give booleans and no numbers, from its means. */
export function measureKinds(game: OwnGame, job: Job): OwnMeasure[] {
  const { measures } = game.description;
  if (measures.length === 0) return [];
  const gave = { boolean: new Set<string>(), number: new Set<string>() };
  const recording = new Recording(Math.max(0, ...job.slots) + 1, job.setup.species.length);
  playRuns(game, job, recording, (name, _, value) => {
    gave[typeof value === 'boolean' ? 'boolean' : 'number'].add(name);
  });
  return measures.map(({ name }) => ({
    name,
    kind: gave.boolean.has(name) && !gave.number.has(name) ? 'rate' : 'mean',
  }));
}

/** A guess on the slow side, since the game may do anything. */
export function nanosecondsPerTurn({ size, creatures }: Workload): number {
  return 1000 + 200 * creatures + 10 * size.rows * size.columns;
}

function playRuns(game: OwnGame, job: Job, recording: Recording, note: Note): void {
  const simulation = new OwnSimulation(game, job.setup, job.size);
  let started = 0;
  let isPlaying = false;

  // One step is a run's setup, a turn, or its measures, so that each has the whole time limit.
  const step = (): boolean => {
    if (!isPlaying) {
      if (started === job.slots.length) return false;
      simulation.begin(job.deal(job.slots[started++]));
      isPlaying = true;
    } else if (isOver(simulation, job)) {
      for (const [index, value] of simulation.measure().entries()) {
        if (value !== null) note(game.description.measures[index].name, job.slots[started - 1], value);
      }
      isPlaying = false;
      return true;
    } else {
      simulation.playTurn();
    }
    const { counts, turn, winner } = simulation;
    recording.count(job.slots[started - 1], counts, turn, turn + 1);
    if (winner !== NOBODY) recording.decide(job.slots[started - 1], winner, turn);
    return true;
  };
  simulation.supervisor.repeat(step);
  simulation.close();
}

function isOver(simulation: OwnSimulation, { turns, until }: Job): boolean {
  return simulation.turn >= turns || simulation.isEnded || (until === 'decided' && simulation.isDecided);
}
