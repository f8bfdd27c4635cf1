// The viewer, of which a page has at most one. Describe each game as a `Watchable`, and then:
// - for games that are known ahead of time, put `gamesToWatch(games)` in the page's body. It carries all that it needs.
// - for games that a page's script makes up, put `gameList(games)` or nothing in an element of the page, and call
//   `showGames(selector, games)` of browser/viewer.ts whenever they change.
// Either way, `watchButton(index, label)` anywhere on the page shows `games[index]`, if `canWatch` it.
// A game with a user's code needs its `stored` frames: the study calls `storeFrames`, and the page `storedFramesIn`.
// So does one with a withheld program: the page calls `captureWithin`.
import type { Withheld } from '../../experiment/saved-game.js';
import { counted, grouped } from '../../input/words.js';
import { MOST_SQUARES } from '../../store/frames/packing.js';
import { command, note } from '../components.js';
import { type Content, Html, html } from '../html.js';
import { canWatch, embedGames, needsStoredFrames, type Watchable } from './embedded-games.js';
import { isLarge } from './picture.js';
import { player } from './player.js';
import { timelineOf } from './timeline.js';

/** A larger game can be saved only once the script has drawn the player. */
const LONGEST_FILE_IN_MARKUP = 60_000;

export function gamesToWatch(games: readonly Watchable[]): Html {
  const json = JSON.stringify(embedGames(games)).replaceAll('<', '\\u003c');
  return html`${gameList(games)}<script type="application/json" id="embedded-games">${new Html(json)}</script>`;
}

/** The markup alone: the first game at its start, and a list of the first `listed`. The page has its own buttons for the rest. */
export function gameList(games: readonly Watchable[], listed?: number): Html {
  const first = games.find(canWatch);
  const extras = { isListed: games.slice(0, listed).some(canWatch), longestFile: LONGEST_FILE_IN_MARKUP };
  return layout(games, listed, first && player(first, timelineOf(first), extras));
}

export function watchButton(index: number, label: string): Html {
  return html`<button class="needs-script" data-watch="${index}" aria-pressed="false" aria-label="Watch: ${label}">Watch</button>`;
}

/** For the end of a page whose folder has other authors' programs. */
export function withheldNote(withheld: Withheld): Content {
  if (withheld.size === 0) return false;
  return note(
    "Games are stored as frames, so that this page holds no other author's program. The results folder does hold them, in manifest.json.",
  );
}

/** The list, beside a `#player` that holds `shown`. */
export function layout(games: readonly Watchable[], listed?: number, shown?: Content): Html {
  const first = games.find(canWatch);
  const entries = games.slice(0, listed);
  const list =
    entries.length > 0 && html`<div><ul class="games">${entries.map(entry)}</ul>${remarks(entries)}</div>`;
  const isWide = first && isLarge(first.scenario.boards.shapeOf(first.run));
  return html`<div class="watch${isWide && ' large'}">${list}${first && html`<figure id="player">${shown}</figure>`}</div>`;
}

function entry(game: Watchable, index: number): Html {
  const { title, run, turns, level } = game;
  const isOnlyButton = level !== undefined && !game.command && canWatch(game);
  const length = turns === undefined ? '' : ` (${counted(turns, 'turn')})`;
  return html`<li${isOnlyButton && html` class="needs-script"`}>${canWatch(game) && watchButton(index, title)} <b>${title}</b>${level === undefined && `: run ${grouped(run)}${length}.`}
${game.command && html`<p>${command(game.command)}</p>`}</li>`;
}

function remarks(games: readonly Watchable[]): Content {
  const missing = games.find((game) => !canWatch(game));
  const which = games.some(canWatch) ? 'Some of these games' : 'These games';
  return [
    missing && note(`${which} ${whyMissing(missing)}.`),
    games.some((game) => game.command) && note('The commands play them, in the results folder.'),
  ];
}

function whyMissing({ scenario }: Watchable): string {
  return needsStoredFrames(scenario)
    ? `cannot be watched here: frames are stored for only some games, on boards of up to ${grouped(MOST_SQUARES)} squares`
    : 'are too large for this page';
}
