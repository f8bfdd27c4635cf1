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

/** Plays a few runs to tell the game's rates, which give booleans and no numbers, from its means. One that stays unknown has no kind. */
export function kindsOfMeasures(game: OwnGame, job: Job): (OwnMeasure['kind'] | undefined)[] {
  const { measures } = game.description;
  if (measures.length === 0) return [];
  const gave = { boolean: new Set<string>(), number: new Set<string>() };
  const recording = new Recording(Math.max(0, ...job.slots) + 1, job.setup.species.length);
  playRuns(game, job, recording, (name, _, value) => {
    gave[typeof value === 'boolean' ? 'boolean' : 'number'].add(name);
  });
  return measures.map(({ name }) =>
    gave.number.has(name) ? 'mean' : gave.boolean.has(name) ? 'rate' : undefined,
  );
}

/** A guess on the slow side, since the game may do anything. */
export function nanosecondsPerTurn({ size, creatures }: Workload): number {
  return 1000 + 200 * creatures + 10 * size.rows * size.columns;
}

function playRuns(game: OwnGame, job: Job, recording: Recording, note: Note): void {
  const { slots, turns } = job;
  const endsIfDecided = job.until === 'decided';
  const simulation = new OwnSimulation(game, job.setup, job.size);
  let done = 0;

  // One step is a run's setup, a turn, or its measures, so that each has the whole time limit.
  function begin(): void {
    simulation.begin(job.deal(slots[done]));
    record();
  }

  function playTurn(): void {
    simulation.playTurn();
    record();
  }

  function measure(): void {
    for (const [index, value] of simulation.measure().entries()) {
      if (value !== null) note(game.description.measures[index].name, slots[done], value);
    }
    done++;
    step = begin;
  }

  function record(): void {
    const { counts, turn, winner } = simulation;
    recording.count(slots[done], counts, turn, turn + 1);
    if (winner !== NOBODY) recording.decide(slots[done], winner, turn);
    const isOver = turn >= turns || simulation.isEnded || (endsIfDecided && simulation.isDecided);
    step = isOver ? measure : playTurn;
  }

  let step = begin;
  simulation.supervisor.run(() => {
    while (done < slots.length) step();
  });
  simulation.close();
}
