import { levelOf } from '../../experiment/boards/loaded-levels.js';
import { canBeWon } from '../../experiment/headline.js';
import { savedGame, whatItHolds, whatItNeeds } from '../../experiment/saved-game.js';
import { entrantsIn } from '../../experiment/seating.js';
import type { Frame } from '../../games/game.js';
import { describeChoice } from '../../games/own/frame-text.js';
import { counted, grouped } from '../../input/words.js';
import { NOBODY } from '../../stats/outcomes.js';
import type { UnpackedFrame } from '../../store/frames/packing.js';
import { command, download, note } from '../components.js';
import { type Content, type Html, html } from '../html.js';
import { badge, speciesColours } from '../species-style.js';
import type { Watchable } from './embedded-games.js';
import { isLarge, legend, picture, sharingKey } from './picture.js';
import type { Timeline } from './timeline.js';

interface Extras {
  /** Then the list has its command. */
  readonly isListed: boolean;
  /** Of the game to save. */
  readonly longestFile?: number;
}

/** What goes in `#player`: a game at its start. */
export function player(
  game: Watchable,
  timeline: Timeline,
  { isListed, longestFile = Infinity }: Extras,
): Html {
  const { scenario, run, title, context, boardFile } = game;
  const frame = timeline.frameAt(0);
  const saved = savedGame(scenario, run);
  const board = boardFile && scenario.levels && levelOf(scenario.levels, run).text;
  const name = `scenario-${scenario.number}-run-${run}.yaml`;
  return html`<div style="${speciesColours(scenario.species, scenario.species.length)}"><h3>${title}</h3>
${context && html`<p id="context">${context}</p>`}${whoPlays(game)}
<p id="outcome">${outcome(game, timeline)}</p>
<p class="legend" id="census">${legend(scenario, timeline, frame, 0)}</p>
${timeline.hasSharing && html`<p>${sharingKey(frame.board)}</p>`}
${isLarge(frame.board) && html`<input type="checkbox" id="zoom"> <label for="zoom">Zoom in</label>`}
<div id="frame" tabindex="0">${picture(scenario, timeline, frame, 0)}</div>
<div class="controls needs-script">
<button data-do="play">Play</button>
<button data-do="back" aria-label="Step back">‹</button>
<button data-do="step" aria-label="Step forward">›</button>
<input type="range" min="0" max="${timeline.frames - 1}" value="0" aria-label="Turn">
</div>
<p id="turn">${position(game, timeline, frame)}</p>
${timeline.mostChoices > 0 && html`<ul id="choices" style="--most:${timeline.mostChoices}" aria-label="This turn's choices" tabindex="0">${choices(game, frame)}</ul>`}
${layerChoice(scenario.game.layers)}
${timeline.frames <= timeline.lastTurn && note(`To stay small, this page has ${grouped(timeline.frames)} frames of the game, and skips the turns between.`)}
${!isListed && game.command && html`<p>${command(game.command)}</p>`}
${saved.length <= longestFile && html`<p>${download(name, saved, 'Save this game')} as an experiment that plays it. ${whatItHolds(scenario)} ${whatItNeeds(scenario, run)}</p>`}
${board && board.length <= longestFile && html`<p>${download(boardFile, board, 'Save this board')} alone, as ${boardFile}.</p>`}</div>`;
}

export function position({ run }: Watchable, { lastTurn }: Timeline, { turn }: Frame): string {
  return `Run ${grouped(run)}, turn ${grouped(turn)} of ${grouped(lastTurn)}`;
}

/** Those that led to this frame, in order. */
export function choices({ scenario }: Watchable, frame: UnpackedFrame): Html {
  const { turn, choices: made = [], moreChoices } = frame;
  if (made.length === 0)
    return html`<li class="note">${turn === 0 ? "Each turn's choices are shown here." : 'Nobody had a choice in this turn.'}</li>`;
  return html`${made.map((choice) => html`<li>${badge(choice.side, describeChoice(choice, scenario.species))}</li>`)}
${moreChoices && html`<li class="note">and ${counted(moreChoices, 'more choice')}</li>`}`;
}

/** Entrants change sides from game to game. */
function whoPlays({ scenario, run }: Watchable): Content {
  const sides = entrantsIn(scenario, run).map((entrant, side) =>
    badge(side, `${entrant} plays ${scenario.species[side].name}`),
  );
  return sides.length > 0 && html`<p class="legend" id="sides">${sides}</p>`;
}

function outcome({ scenario }: Watchable, { win, lastTurn, leader }: Timeline): Content {
  // A duel goes to the side with more creatures at the end.
  if (!win && scenario.isMirrored) {
    if (leader === NOBODY) return `A tie after ${counted(lastTurn, 'turn')}.`;
    return html`Won by ${badge(leader, scenario.species[leader].name)}, with more creatures after ${counted(lastTurn, 'turn')}.`;
  }
  if (!canBeWon(scenario)) return `Played for ${counted(lastTurn, 'turn')}.`;
  if (!win) return `No winner after ${counted(lastTurn, 'turn')}.`;
  const when = win.turn === 0 ? 'from the start' : `on turn ${grouped(win.turn)}`;
  const after = lastTurn > win.turn && `, and played on to turn ${grouped(lastTurn)}`;
  return html`Won by ${badge(win.species, scenario.species[win.species].name)} ${when}${after}.`;
}

function layerChoice(layers: readonly string[]): Content {
  const options = layers.map((name, index) => html`<option value="${index}">${name}</option>`);
  return (
    layers.length > 1 &&
    html`<p class="needs-script"><label>Shade by <select id="layer">${options}</select></label></p>`
  );
}
