// Playing one run again. Each of these is a task of the code process, if the run has code.

import { dealerFor } from '../experiment/boards/dealer.js';
import { playRuns } from '../experiment/play-runs.js';
import { resolveScenario } from '../experiment/scenario.js';
import type { ScenarioSpec } from '../experiment/spec.js';
import { printFirstLines } from '../games/code/console.js';
import { ModuleSupervisor } from '../games/code/supervisor.js';
import { frameTexts } from '../games/playthrough.js';
import type { Outcomes } from '../stats/outcomes.js';

export interface OneRun {
  readonly scenario: ScenarioSpec;
  readonly run: number;
}

const CHARACTERS_AT_A_TIME = 1 << 16;

export function outcomeOfRun({ scenario, run }: OneRun): Outcomes {
  const supervisor = new ModuleSupervisor(printFirstLines);
  return playRuns(resolveScenario(scenario), { firstRun: run, runs: 1, supervisor }).outcomes;
}

/** Hands the frames of the run's first `turns` to `print`. */
export function showRun(
  { run, turns, ...order }: OneRun & { turns: number },
  print: (text: string) => number,
): void {
  const scenario = resolveScenario(order.scenario);
  const supervisor = new ModuleSupervisor();
  let text = '';
  supervisor.run(() => {
    for (const frame of frameTexts(scenario.game, {
      ...dealerFor(scenario)(run),
      setup: { ...scenario, supervisor },
      turns,
    })) {
      text += frame;
      if (text.length < CHARACTERS_AT_A_TIME) continue;
      print(text);
      text = '';
    }
  });
  print(text);
}
