// Playing one run again. Each of these is a task of the code process, if the run has code.

import { dealerFor } from '../experiment/boards/dealer.js';
import { playRuns } from '../experiment/play-runs.js';
import { resolveScenario } from '../experiment/scenario.js';
import type { ScenarioSpec } from '../experiment/spec.js';
import { printFirstLines } from '../games/code/console.js';
import { ModuleSupervisor } from '../games/code/supervisor.js';
import type { Script } from '../games/game.js';
import { frameTexts } from '../games/playthrough.js';
import type { Outcomes } from '../stats/outcomes.js';

export interface OneRun {
  readonly scenario: ScenarioSpec;
  readonly run: number;
  /** Its choices, if they are known. */
  readonly script?: Script;
}

const CHARACTERS_AT_A_TIME = 1 << 16;

export function outcomeOfRun({ scenario, run }: OneRun): { outcomes: Outcomes; script?: Script } {
  const supervisor = new ModuleSupervisor(printFirstLines);
  const { outcomes, picks } = playRuns(resolveScenario(scenario), { firstRun: run, runs: 1, supervisor });
  return { outcomes, script: picks[0] && { picks: picks[0] } };
}

/** Hands the frames of the run's first `turns` to `print`. */
export function showRun(
  { run, turns, script, ...order }: OneRun & { turns: number },
  print: (text: string) => number,
): void {
  const scenario = resolveScenario(order.scenario);
  const supervisor = new ModuleSupervisor();
  let text = '';
  supervisor.run(() => {
    for (const frame of frameTexts(scenario.game, {
      ...dealerFor(scenario)(run),
      script,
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
