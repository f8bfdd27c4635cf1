import { boardIndexOf } from '../experiment/scenario.js';
import type { Start, Workload } from '../games/game.js';
import { gameNamed } from '../games/index.js';
import { Recording } from '../games/recording.js';
import { distributionsOf } from '../stats/distributions.js';
import type { Outcomes } from '../stats/outcomes.js';
import type { Tally } from '../stats/tally.js';
import { addRun, emptyTotals, type Totals } from '../stats/totals.js';
import type { Texts } from '../store/journal.js';
import { RUNS_FILE, runRows } from '../store/runs-csv.js';
import { scenarioTexts } from '../store/scenario-files.js';
import { type Batch, type BatchResult, PlayError, type Runs } from './batch.js';
import { dealerFor } from './dealer.js';
import { chooseEngine, workloadOf } from './engines.js';

/** All of a worker's job: deals the boards, plays them, formats their rows and adds them up. */
export function playBatch(batch: Batch): BatchResult {
  const started = performance.now();
  const { scenario, firstRun, runs, output } = batch;
  const { recording, engines } = record(batch);
  const done = (parts: Omit<BatchResult, 'seconds' | 'engines'>): BatchResult => ({
    ...parts,
    engines,
    seconds: (performance.now() - started) / 1000,
  });
  if (output === 'outcomes') return done({ texts: {}, outcomes: recording.outcomes });

  const tally = tallyOf(batch, recording, output.curve_every);
  const texts: Texts = output.runs ? { [RUNS_FILE]: runRows(scenario, firstRun, recording.outcomes) } : {};
  // In a sweep of small scenarios, the coordinator could not format every curve and keep the workers fed.
  return done(
    runs === scenario.runs ? { texts: { ...texts, ...scenarioTexts(scenario, tally) } } : { texts, tally },
  );
}

/** Plays runs in this thread, for their outcomes alone. */
export function playOutcomes(runs: Runs): Outcomes {
  return record(runs).recording.outcomes;
}

function record(batch: Runs): { recording: Recording; engines: string[] } {
  const { scenario, firstRun, runs } = batch;
  const game = gameNamed(scenario.game);
  const recording = new Recording(runs, scenario.species.length);
  const dealer = dealerFor(scenario);
  const engines = new Set<string>();
  for (const { workload, slots } of groupsBySize(batch)) {
    const engine = chooseEngine(game, workload, slots.length, batch.engine);
    let lastDealt = slots[0];
    const deal = (slot: number): Start => {
      lastDealt = slot;
      const start = dealer(firstRun + slot);
      recording.outcomes.coinSeeds[slot] = start.coinSeed;
      return start;
    };
    try {
      engine.play({ ...workload, slots, deal }, recording);
    } catch (cause) {
      throw new PlayError({ scenario, firstRun: firstRun + lastDealt, runs: 1 }, cause);
    }
    engines.add(engine.name);
  }
  return { recording, engines: [...engines] };
}

/** An engine takes boards of one size at a time. */
function groupsBySize({ scenario, firstRun, runs }: Runs): Iterable<{ workload: Workload; slots: number[] }> {
  const slots = new Array<number>(runs).fill(0).map((_, slot) => slot);
  if (scenario.boards.kind === 'generated') return [{ workload: workloadOf(scenario, firstRun), slots }];
  const groups = new Map<string, { workload: Workload; slots: number[] }>();
  for (const slot of slots) {
    const workload = workloadOf(scenario, firstRun + slot);
    const key = `${workload.size.rows}x${workload.size.columns}`;
    if (!groups.get(key)?.slots.push(slot)) groups.set(key, { workload, slots: [slot] });
  }
  return groups.values();
}

function tallyOf({ scenario, firstRun }: Batch, { outcomes, curves }: Recording, curveEvery: number): Tally {
  const totals = emptyTotals(outcomes.species);
  const boards: Record<number, Totals> = {};
  for (let slot = 0; slot < outcomes.runs; slot++) {
    addRun(totals, outcomes, slot);
    if (scenario.boards.kind === 'generated') continue;
    const board = boardIndexOf(scenario.boards, firstRun + slot);
    boards[board] ??= emptyTotals(outcomes.species);
    addRun(boards[board], outcomes, slot);
  }
  const distributions = distributionsOf(outcomes, firstRun);
  return { totals, distributions, curves: curves.finish(outcomes, curveEvery), boards };
}
