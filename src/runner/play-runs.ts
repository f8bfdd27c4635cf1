import { dealerFor } from '../experiment/boards/dealer.js';
import { compiledFormulas } from '../experiment/formulas/compile.js';
import { PlayError } from '../experiment/play-error.js';
import { type Scenario, workloadOf } from '../experiment/scenario.js';
import type { Start, Workload } from '../games/game.js';
import { Recording, type Wanted } from '../games/recording.js';
import { slotsOf } from '../stats/totals.js';
import type { Manner, Runs } from './batch.js';
import { chooseEngine } from './engines.js';

type Range = Pick<Runs, 'firstRun' | 'runs'>;

/** Plays runs in this thread. A run's place among them, from 0, is its slot in the recording. */
export function playRuns(
  scenario: Scenario,
  range: Range & Manner & Pick<Wanted, 'curves'>,
  onEngine?: (name: string) => void,
): Recording {
  const { firstRun, runs, turnSeconds, curves } = range;
  const formulas = compiledFormulas(scenario);
  const history = formulas.some(({ needsHistory }) => needsHistory);
  const recording = new Recording(runs, scenario.species.length, { history, curves });
  const dealer = dealerFor(scenario);
  for (const { workload, slots } of groupsBySize(scenario, range)) {
    const engine = chooseEngine(scenario.game, workload, slots.length, range.engine);
    let lastDealt = slots[0];
    const deal = (slot: number): Start => {
      lastDealt = slot;
      const start = dealer(firstRun + slot);
      recording.outcomes.coinSeeds[slot] = start.coinSeed;
      return start;
    };
    // A spread would give each job a new hidden class, and V8 would compile the engine's loop again for each.
    const { size, creatures, turns, until } = workload;
    const job = { setup: { ...workload.setup, turnSeconds }, size, creatures, turns, until, slots, deal };
    try {
      engine.play(job, recording);
    } catch (cause) {
      throw new PlayError(scenario, { firstRun: firstRun + lastDealt, runs: 1 }, cause);
    }
    onEngine?.(engine.name);
  }
  const { outcomes } = recording;
  for (const { name, valuesIn } of formulas) outcomes.measures[name] = valuesIn(outcomes);
  return recording;
}

/** An engine takes boards of one size at a time. */
function groupsBySize(scenario: Scenario, range: Range): Iterable<{ workload: Workload; slots: number[] }> {
  const slots = slotsOf(range);
  if (scenario.boards.shapes().length === 1)
    return [{ workload: workloadOf(scenario, range.firstRun), slots }];
  const groups = new Map<string, { workload: Workload; slots: number[] }>();
  for (const slot of slots) {
    const workload = workloadOf(scenario, range.firstRun + slot);
    const key = `${workload.size.rows}x${workload.size.columns}`;
    if (!groups.get(key)?.slots.push(slot)) groups.set(key, { workload, slots: [slot] });
  }
  return groups.values();
}
