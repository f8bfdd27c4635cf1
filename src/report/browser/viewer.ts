import { canWatch, embeddedGames, type Watchable } from '../watch/embedded-games.js';
import { layout } from '../watch/game-list.js';
import { legend, picture } from '../watch/picture.js';
import { choices, player, position } from '../watch/player.js';
import { type Timeline, timelineOf } from '../watch/timeline.js';
import { followAddress, parameter, setParameters } from './address.js';
import { element, fill, goTo, on, warn } from './dom.js';

const SLOWEST_FRAME_MILLISECONDS = 250;
const FASTEST_FRAME_MILLISECONDS = 30;
const WHOLE_GAME_MILLISECONDS = 15_000;

let games: readonly Watchable[] = [];
let playback: Playback | undefined;

/** Makes the controls work, and opens the games that the page carries, if any. */
export function startViewer(): void {
  on('click', '[data-watch]', ({ dataset }) => {
    const index = Number(dataset.watch);
    const { level } = games[index];
    setParameters({ level, game: level === undefined ? index + 1 : undefined });
    watchNamed();
    goTo(element('#player'), 'nearest');
  });
  on('click', '[data-do=play]', () => playback?.togglePlay());
  on('click', '[data-do=back]', () => playback?.step(-1));
  on('click', '[data-do=step]', () => playback?.step(1));
  on<HTMLInputElement>('input', '#player [type=range]', ({ valueAsNumber }) =>
    playback?.stopAt(valueAsNumber),
  );
  on('change', '#layer', () => playback?.draw());
  const embedded = element('#embedded-games');
  if (!embedded) return;
  games = embeddedGames(JSON.parse(embedded.textContent));
  followAddress((isNew) => {
    watchNamed();
    if (isNew) goToNamedGame();
  });
}

/** Puts the viewer in an element, with these games instead of any before, and opens the one in the address, or else the first. */
export function showGames(selector: string, shown: readonly Watchable[], listed?: number): void {
  element('.watch')?.remove();
  fill(selector, layout(shown, listed));
  games = shown;
  watchNamed();
}

/** Returns whether the address names a game, and the page has a player to go to. */
export function goToNamedGame(): boolean {
  const figure = element('#player');
  if (!figure || !namedGame()) return false;
  goTo(figure);
  return true;
}

/** `index` is -1 if there is no such game. */
function namedGame(): { name: string; index: number } | undefined {
  const [level, place] = [parameter('level'), parameter('game')];
  if (level !== undefined)
    return { name: `level ${level}`, index: games.findIndex((game) => game.level === Number(level)) };
  if (place === undefined) return undefined;
  return { name: `game ${place}`, index: games.findIndex((_, index) => index + 1 === Number(place)) };
}

function watchNamed(): void {
  playback?.pause();
  playback = undefined;
  const named = namedGame();
  const isThere = named && named.index >= 0 && canWatch(games[named.index]);
  const index = isThere ? named.index : games.findIndex(canWatch);
  if (index < 0) return;
  watch(index);
  warn(element('#player'), named && !isThere && `This page cannot show ${named.name}, so here is another.`);
}

function watch(index: number): void {
  playback = new Playback(games[index], element(`.games [data-watch="${index}"]`) !== null);
  for (const button of document.querySelectorAll<HTMLElement>('[data-watch]')) {
    button.setAttribute('aria-pressed', String(Number(button.dataset.watch) === index));
  }
}

/** One game in `#player`. */
class Playback {
  private readonly timeline: Timeline;
  private readonly last: number;
  private readonly button: HTMLElement;
  private index = 0;
  private timer: number | undefined;

  constructor(
    private readonly game: Watchable,
    isListed: boolean,
  ) {
    this.timeline = timelineOf(game);
    this.last = this.timeline.frames - 1;
    fill('#player', player(game, this.timeline, { isListed }));
    this.button = element('[data-do=play]');
  }

  draw(): void {
    const { game, timeline, index } = this;
    const frame = timeline.frameAt(index);
    const layer = Number(element<HTMLSelectElement>('#layer')?.value ?? 0);
    element('#turn').textContent = position(game, timeline, frame);
    element<HTMLInputElement>('#player [type=range]').value = String(index);
    if (timeline.mostChoices > 0) fill('#choices', choices(game, frame));
    fill('#census', legend(game.scenario, timeline, frame, layer));
    fill('#frame', picture(game.scenario, timeline, frame, layer));
  }

  stopAt(index: number): void {
    this.pause();
    this.seek(index);
  }

  step(frames: number): void {
    this.stopAt(this.index + frames);
  }

  togglePlay(): void {
    if (this.timer !== undefined) {
      this.pause();
      return;
    }
    if (this.index === this.last) this.seek(0);
    const pace = Math.min(
      Math.max(WHOLE_GAME_MILLISECONDS / this.last, FASTEST_FRAME_MILLISECONDS),
      SLOWEST_FRAME_MILLISECONDS,
    );
    this.timer = window.setInterval(() => this.seek(this.index + 1), pace);
    this.button.textContent = 'Pause';
  }

  pause(): void {
    window.clearInterval(this.timer);
    this.timer = undefined;
    this.button.textContent = 'Play';
  }

  private seek(index: number): void {
    this.index = Math.min(Math.max(index, 0), this.last);
    this.draw();
    if (this.index === this.last) this.pause();
  }
}
