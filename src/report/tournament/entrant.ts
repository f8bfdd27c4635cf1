import { resolveScenario } from '../../experiment/scenario.js';
import { entrantsIn } from '../../experiment/seating.js';
import { grouped } from '../../input/words.js';
import { framesOf } from '../../store/frames/packing.js';
import { runsToWatch } from '../../studies/tournament/games-to-watch.js';
import { type Arena, arenaOf } from '../../studies/tournament/schedule.js';
import { withInterval } from '../../wording/numbers.js';
import { duelReplayCommand } from '../../wording/replay-command.js';
import { breakable, command, estimateCell, note, table } from '../components.js';
import { type Content, type Html, html } from '../html.js';
import { canWatch, type Watchable } from '../watch/embedded-games.js';
import { watchButton } from '../watch/game-list.js';
import { addressOf, type Matchup, matchupsIn, type RankedEntrant, type TournamentData } from './data.js';

/** One entrant's part of the page. */
export interface EntrantView {
  readonly summary: Html;
  readonly matchups: Html;
  /** First the `listed` ones, of its worst and best matchups, and then those of the table. */
  readonly games: readonly Watchable[];
  readonly listed: number;
}

export function entrantView(data: TournamentData, entry: RankedEntrant): EntrantView {
  const matchups = matchupsIn(data, entry);
  const [best, worst] = [matchups[0], matchups[matchups.length - 1]];
  const arena = arenaOf({ ...data.conditions, game: data.game }, data.venue && resolveScenario(data.venue));
  const gameOf = (matchup: Matchup, run: number): Watchable =>
    watchable(data, arena, { entry, matchup, run });
  const worstGame = gameOf(worst, runsToWatch(worst).worst);
  const bestGame = gameOf(best, runsToWatch(best).best);
  const games = worstGame.command === bestGame.command ? [worstGame] : [worstGame, bestGame];
  const listed = games.length;

  const rows = matchups.map((matchup): Content[] => {
    const { opponent, score, wins, ties, losses, scenario } = matchup;
    const runs = runsToWatch(matchup);
    // Where only an unusual game has stored frames, that will do.
    const game = Object.values(runs)
      .map((run) => gameOf(matchup, run))
      .find(canWatch);
    return [
      entrantLink(opponent),
      estimateCell('rate', score),
      game
        ? watchButton(games.push(game) - 1, game.title)
        : command(duelReplayCommand(scenario, runs.typical, data.venue !== undefined)),
      ...[wins, ties, losses].map(grouped),
    ];
  });
  const withoutFrames =
    games.length - listed < rows.length &&
    note(
      'A matchup with a command has no frames in this page, which has only so many. The command plays a game of it, in the results folder.',
    );
  const opponents = data.entries.length - 1;
  const subset =
    rows.length < opponents &&
    note(
      `These are the ${rows.length / 2} best and the ${rows.length / 2} worst of its ${grouped(opponents)} matchups; pairings.csv has them all.`,
    );
  return {
    summary: html`<h3>${entry.species}</h3>${placing(data, entry)}${extremes(best, worst)}`,
    matchups: html`<h3>Its matchups, the best first</h3>${withoutFrames}${table([['Opponent', 'Its score', html`<span class="needs-script">A game</span>`, 'Won', 'Tied', 'Lost'], ...rows])}${subset}`,
    games,
    listed,
  };
}

/** Its rank and its name, which chooses it. */
export function entrantLink({ rank, species }: RankedEntrant, label: Content = breakable(species)): Html {
  return html`${rank}.&nbsp;<a href="${addressOf(species)}"><bdi dir="ltr">${label}</bdi></a>`;
}

function placing({ entries }: TournamentData, { rank, score, best_rank, worst_rank }: RankedEntrant): Html {
  const sharers = entries.filter((other) => other.rank === rank).length - 1;
  return html`<p><b>Rank ${rank} of ${grouped(entries.length)}</b>${sharers > 0 && `, shared with ${sharers} more`}. Its score is ${withInterval('rate', score)}.
${best_rank < worst_rank && `With more boards, its rank could be from ${best_rank} to ${worst_rank}.`}</p>`;
}

function extremes(best: Matchup, worst: Matchup): Html {
  const line = (title: string, { opponent, wins, ties, losses }: Matchup): Html =>
    html`<p><b>${title}</b>: against <bdi dir="ltr">${opponent.species}</bdi> it won ${grouped(wins)}, tied ${grouped(ties)} and lost ${grouped(losses)}.</p>`;
  return best === worst
    ? line('Its one matchup', best)
    : html`${line('Best matchup', best)}${line('Worst matchup', worst)}`;
}

function watchable(
  { venue, storedFrames }: TournamentData,
  arena: Arena,
  { entry, matchup, run }: { entry: RankedEntrant; matchup: Matchup; run: number },
): Watchable {
  const { opponent, scenario: number, typical_run, win_run, loss_run } = matchup;
  const pair = (entry.seat < opponent.seat ? [entry, opponent] : [opponent, entry]).map(
    ({ species: name, program, programFile, player, code }) => ({ name, program, programFile, player, code }),
  );
  const scenario = arena(pair, number);
  const side = scenario.species[entrantsIn(scenario, run).indexOf(entry.species)];
  const ending = run === win_run ? 'A win' : run === loss_run ? 'A loss' : 'A tie';
  const outcome = typical_run ? ending : 'The first game';
  return {
    title: `${outcome}${side ? ` as ${side.name}` : ''} against ${opponent.species}`,
    scenario,
    run,
    command: duelReplayCommand(number, run, venue !== undefined),
    stored: framesOf(storedFrames, number, run),
  };
}
