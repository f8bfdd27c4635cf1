import { dealerFor } from '../../experiment/boards/dealer.js';
import { levelOf } from '../../experiment/boards/loaded.js';
import { hasCode, type Scenario, workloadOf } from '../../experiment/scenario.js';
import { type Board, countCreatures } from '../../games/board.js';
import { counted, grouped } from '../../input/words.js';
import { replayCommand } from '../../studies/replay-command.js';
import { type Html, html } from '../html.js';
import { badge } from '../looks.js';
import { download, note } from '../parts.js';
import { boardPicture, MOST_SMALL_SIDE } from './board-picture.js';
import type { Details, NotableGame, RunData } from './data.js';

const MOST_SQUARES = 200 * 200;
/** Going back a turn plays the game again from its start. */
const MOST_NANOSECONDS = 2e9;

/** Whether the page has the run's board, and a browser can play and draw it without stalling. */
export function canWatch(scenario: Scenario, { turns }: Details, run: number): boolean {
  if (hasCode(scenario) || (scenario.levels && !levelOf(scenario.levels, run)?.text)) return false;
  const workload = workloadOf(scenario, run);
  const perTurn = scenario.game.viewer.nanosecondsPerTurn(workload);
  return (
    workload.size.rows * workload.size.columns <= MOST_SQUARES &&
    perTurn * turns[turns.length - 1] <= MOST_NANOSECONDS
  );
}

export function gamesToWatch(data: RunData, scenario: Scenario, details: Details): Html {
  const first = details.games.find(({ run }) => canWatch(scenario, details, run));
  const entries = details.games.map((game) =>
    entry(data, scenario, game, canWatch(scenario, details, game.run)),
  );
  const isLarge = workloadOf(scenario, first?.run ?? 1).size.columns > MOST_SMALL_SIDE;
  return html`<h2>Games to watch</h2>
<div class="${isLarge ? 'stack' : 'pair'}">
${first ? player(scenario, first.run) : note('These games are too large for this page. The commands play them.')}
<div><ul class="games">${entries}</ul>${note('Run the commands in the results folder.')}</div>
</div>`;
}

export function watchButton(run: number, label: string): Html {
  return html`<button class="needs-script" data-run="${run}" aria-pressed="false" aria-label="Watch: ${label}">Watch</button>`;
}

export function frame(scenario: Scenario, board: Board): Html {
  return boardPicture(board, scenario.species.length, scenario.game.hasFacings);
}

export function census({ species }: Scenario, counts: Int32Array): Html {
  return html`${species.map(({ name }, index) => badge(index, html`${name} <b data-count>${counts[index]}</b>`))}`;
}

function player(scenario: Scenario, run: number): Html {
  const { board } = dealerFor(scenario)(run);
  const counts = new Int32Array(scenario.species.length);
  countCreatures(board, counts);
  return html`<figure id="player">
<h3 id="turn">Run ${grouped(run)}, turn 0</h3>
<p class="legend" id="census">${census(scenario, counts)}</p>
<div id="frame">${frame(scenario, board)}</div>
<div class="controls needs-script">
<button data-do="play">Play</button>
<button data-do="back" aria-label="Step back">‹</button>
<button data-do="step" aria-label="Step forward">›</button>
<input type="range" min="0" max="0" value="0" aria-label="Turn">
</div></figure>`;
}

function entry(
  data: RunData,
  scenario: Scenario,
  { title, run, turns }: NotableGame,
  isWatchable: boolean,
): Html {
  const level = (): string =>
    scenario.game.writeBoard(dealerFor(scenario)(run).board, scenario.species, scenario.turns);
  return html`<li>${isWatchable && watchButton(run, title)} <b>${title}</b>: run ${grouped(run)}, ${counted(turns, 'turn')}.
<p><code>${replayCommand('.', data.experiment, scenario.number, run)}</code>
${isWatchable && download(`scenario-${scenario.number}-run-${run}.txt`, level(), 'Save as a level')}</p></li>`;
}
