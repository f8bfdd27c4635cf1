import { dealerFor } from '../../experiment/boards/dealer.js';
import type { Scenario } from '../../experiment/scenario.js';
import type { Simulation, Start } from '../../games/game.js';
import { isOver, playTurns } from '../../games/simulation-engine.js';
import { grouped } from '../../input/words.js';
import { census, frame } from '../run/games.js';
import { element, fill } from './dom.js';

const SLOWEST_TURN_MILLISECONDS = 250;
const FASTEST_TURN_MILLISECONDS = 30;
const WHOLE_GAME_MILLISECONDS = 15_000;

/** Shows one run, played here in the page by the same dealer and engine as on the workers. */
export class Viewer {
  private readonly start: Start;
  private readonly simulation: Simulation;
  private readonly lastTurn: number;
  private turn = 0;
  private timer: number | undefined;

  constructor(
    private readonly scenario: Scenario,
    private readonly run: number,
  ) {
    this.start = dealerFor(scenario)(run);
    this.simulation = scenario.game.viewer.openSimulation(scenario, this.start.board);
    this.simulation.start(this.start);
    while (!isOver(this.simulation, this.turn, scenario)) {
      this.turn += this.simulation.advance(scenario.turns - this.turn);
    }
    this.lastTurn = this.turn;
    element<HTMLInputElement>('#player input').max = String(this.lastTurn);
    this.seek(0);
  }

  seek(wanted: number): void {
    const turn = Math.min(Math.max(wanted, 0), this.lastTurn);
    if (turn < this.turn) {
      this.simulation.start(this.start);
      this.turn = 0;
    }
    playTurns(this.simulation, turn - this.turn);
    this.turn = turn;
    element('#turn').textContent =
      `Run ${grouped(this.run)}, turn ${grouped(turn)} of ${grouped(this.lastTurn)}`;
    element<HTMLInputElement>('#player input').value = String(turn);
    fill('#census', census(this.scenario, this.simulation.counts));
    fill('#frame', frame(this.scenario, this.simulation.snapshot()));
    if (turn === this.lastTurn) this.pause();
  }

  step(turns: number): void {
    this.pause();
    this.seek(this.turn + turns);
  }

  togglePlay(): void {
    if (this.timer !== undefined) {
      this.pause();
      return;
    }
    if (this.turn === this.lastTurn) this.seek(0);
    const pace = Math.min(
      Math.max(WHOLE_GAME_MILLISECONDS / this.lastTurn, FASTEST_TURN_MILLISECONDS),
      SLOWEST_TURN_MILLISECONDS,
    );
    this.timer = window.setInterval(() => this.seek(this.turn + 1), pace);
    element('[data-do=play]').textContent = 'Pause';
  }

  pause(): void {
    window.clearInterval(this.timer);
    this.timer = undefined;
    element('[data-do=play]').textContent = 'Play';
  }
}
