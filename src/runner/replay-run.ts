// Playing one run again. `outcomeOfRun` and `showRun` are tasks of the code process, if the run has code.

import { watchRun } from '../experiment/boards/dealer.js';
import { playRuns } from '../experiment/play-runs.js';
import { resolveScenario, type Scenario } from '../experiment/scenario.js';
import type { ScenarioSpec } from '../experiment/spec.js';
import { ModuleSupervisor } from '../games/code/supervisor.js';
import { thread } from '../games/code/thread-status.js';
import type { Frame, Inspection, Person, Script, Setup, Win } from '../games/game.js';
import type { Playthrough } from '../games/playthrough.js';
import { Recording } from '../games/recording.js';
import type { Outcomes } from '../stats/outcomes.js';

export interface OneRun {
  readonly scenario: ScenarioSpec;
  readonly run: number;
  /** Its choices, if they are known. */
  readonly script?: Script;
}

/** Stands for a run's last turn, whichever that is. */
export const LAST = Infinity;

export interface TurnRange {
  readonly from: number;
  readonly to: number;
}

/** What to show of a run. */
export interface View {
  /** By default, all that the game has frames for. */
  readonly turns?: readonly TurnRange[];
  readonly inspects?: boolean;
  /** The side that a person plays. */
  readonly side?: string;
}

export interface ShownFrame extends Frame {
  readonly win?: Win;
  readonly inspection?: Inspection;
  readonly series?: Float64Array;
}

/** One of these, or nothing. What the code logs in a turn comes before that turn's frame. */
export interface Shown {
  readonly frame?: ShownFrame;
  readonly log?: { readonly turn: number; readonly line: string };
  readonly question?: Parameters<Person['choose']>[0];
}

/** About how many characters or squares may be on their way to a reader who is slow. */
const MOST_UNREAD = 1 << 16;
const SIZE_OF_A_MESSAGE = 200;

export function outcomeOfRun({ scenario, run }: OneRun): { outcomes: Outcomes; script?: Script } {
  const supervisor = new ModuleSupervisor();
  const { outcomes, picks } = playRuns(resolveScenario(scenario), { firstRun: run, runs: 1, supervisor });
  return { outcomes, script: picks[0] && { picks: picks[0] } };
}

/** Sends each thing as it happens, so that none is lost with a turn that throws or never ends. Returns the last turn played. */
export function showRun(
  order: OneRun & View,
  ask: (shown: Shown) => number,
  tell: (shown: Shown) => void,
): number {
  let unread = 0;
  function send(shown: Shown, size: number): void {
    unread += SIZE_OF_A_MESSAGE + size;
    (unread < MOST_UNREAD ? tell : ask)(shown);
    if (unread >= MOST_UNREAD) unread = 0;
  }
  thread.status.noteRun(order.scenario.number, order.run);
  const showing = new Showing(order);
  const supervisor = new ModuleSupervisor((line) => {
    if (showing.isWanted) send({ log: { turn: showing.turn, line } }, line.length);
    return true;
  });
  const { side, inspects } = order;
  const person: Person | undefined =
    side === undefined ? side : { side, inspects, choose: (question) => ask({ question }) };
  supervisor.run(() => {
    for (const frame of showing.frames({ supervisor, person }))
      send({ frame }, frame.board.rows * frame.board.columns);
  });
  ask({});
  return showing.turn;
}

/** Plays a run turn by turn, as far as the last turn that is wanted. */
export class Showing {
  /** The one being played. */
  turn = 0;
  private readonly scenario: Scenario;
  private readonly ranges: readonly TurnRange[];

  constructor(private readonly order: OneRun & View) {
    const { turns = [{ from: 0, to: LAST }] } = order;
    this.scenario = resolveScenario(order.scenario);
    this.ranges = turns.map((range) => (range.from === LAST ? this.lastTurns() : range));
  }

  get isWanted(): boolean {
    return this.ranges.some(({ from, to }) => this.turn >= from && this.turn <= to);
  }

  /** Users' players are asked again even where the choices are known, for what they log. */
  *frames(parts: Pick<Setup, 'supervisor' | 'person'> = {}): Generator<ShownFrame> {
    const { script, turns, inspects } = this.order;
    const firstTurn = turns ? 0 : this.scenario.game.firstFrame;
    const lastTurn = Math.max(...this.ranges.map(({ to }) => to));
    const run = watchRun(this.scenario, this.order.run, {
      ...parts,
      script: script && { ...script, asksModules: true },
    });
    const { simulation } = run;
    for (; ; run.advance(++this.turn)) {
      const frame = this.isWanted && this.turn >= firstTurn && frameOf(run, inspects, parts);
      let series: Float64Array | undefined;
      try {
        series = simulation.seriesValues?.();
        if (run.isOver) simulation.finish?.(new Recording(1, simulation.counts.length), 0);
      } finally {
        if (frame) yield { ...frame, series };
      }
      if (run.isOver || this.turn >= lastTurn) return;
    }
  }

  /** Only play can tell. If the run fails, they are the last whole turn and the one that fails. */
  private lastTurns(): TurnRange {
    const supervisor = new ModuleSupervisor();
    let last = 0;
    try {
      supervisor.run(() => {
        const run = watchRun(this.scenario, this.order.run, { supervisor, script: this.order.script });
        for (; !run.isOver; last = run.turn) {
          run.simulation.seriesValues?.();
          run.advance(last + 1);
        }
      });
    } catch {
      // It is met again, and reported, once there has been something to see.
    }
    return { from: last, to: last + 1 };
  }
}

/** What `label` logs is no part of the run. */
function frameOf(
  run: Playthrough,
  inspects: boolean | undefined,
  { supervisor }: Pick<Setup, 'supervisor'>,
): ShownFrame {
  if (supervisor) supervisor.isQuiet = true;
  const frame = {
    ...run.frame(),
    win: run.win,
    inspection: inspects ? run.simulation.inspect?.() : undefined,
  };
  if (supervisor) supervisor.isQuiet = false;
  return frame;
}
