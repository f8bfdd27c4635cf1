// Programs are data, so the games of those that a page may not hold are filmed as the page is built.
import { workloadOf } from '../../experiment/scenario.js';
import { type Film, packTracks } from '../../store/film.js';
import { cutFilm, FILM_ROOM } from '../../store/film-cut.js';
import { reelOf } from './reel.js';
import { canWatch, type Watchable } from './watchable.js';

/** A game with its programs. */
export type Shot = Pick<Watchable, 'scenario' | 'run'>;

export interface Room {
  readonly bytes: number;
  /** How many of the shots, from the first, share all the room if they need it. The others get what is left. */
  readonly foremost: number;
}

// No limit goes by the clock, so that a folder always gives the same page.
/** By the game's own estimate of a turn's cost. */
const MOST_NANOSECONDS = 3e9;
/** Creatures over all frames, past which only the foremost games are filmed. About a second's work. */
const ENOUGH_VALUES = 4_000_000;
/** More creatures than this for each byte will hardly fit as tracks. */
const TRACKED_VALUES_A_BYTE = 10;

/** Films as many as fit, in the order given. */
export function filmsOf(shots: Iterable<Shot>, room: Room): Film[] {
  const films: Film[] = [];
  let [bytes, values, nanoseconds] = [room.bytes, 0, 0];
  for (const shot of shots) {
    const sharers = room.foremost - films.length;
    const workload = workloadOf(shot.scenario, shot.run);
    nanoseconds += shot.scenario.game.viewer.nanosecondsPerTurn(workload) * workload.turns;
    if (!canWatch(shot) || nanoseconds > MOST_NANOSECONDS || (sharers <= 0 && values > ENOUGH_VALUES)) break;
    const share = sharers > 0 ? bytes / sharers : room.bytes / Math.max(room.foremost, 1);
    const made = filmOf(shot, Math.min(share, FILM_ROOM.bytes));
    bytes -= JSON.stringify(made.film).length + 1;
    values += made.values;
    if (bytes < 0) break;
    films.push(made.film);
  }
  return films;
}

/** Every turn if that fits, and otherwise some. */
function filmOf(shot: Shot, bytes: number): { film: Film; values: number } {
  const { scenario, run } = shot;
  const { frames: count, lastTurn, win, frameAt } = reelOf(shot);
  const values = count * frameAt(0).board.creatures.length;
  const whole =
    values <= TRACKED_VALUES_A_BYTE * bytes &&
    packTracks(Array.from({ length: count }, (_, turn) => frameAt(turn).board));
  const footage = { species: scenario.species.length, lastTurn, winningTurn: win?.turn, frameAt };
  const frames = whole && whole.length <= bytes ? whole : cutFilm(footage, { bytes, values: bytes });
  return { film: { scenario: scenario.number, run, win, frames }, values };
}
