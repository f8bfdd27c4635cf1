import { resolveGame } from '../../games/index.js';
import { grouped } from '../../input/words.js';
import { withInterval } from '../../stats/phrases.js';
import { duelScenario } from '../../studies/tournament/schedule.js';
import { command } from '../command.js';
import { type Content, type Html, html } from '../html.js';
import { breakable, estimateCell, note, table } from '../parts.js';
import { canWatch, type Watchable, watchButton } from '../watch/index.js';
import { addressOf, type Entry, type Matchup, matchupsIn, type TournamentData } from './data.js';

/** One entrant's part of the page. */
export interface EntrantView {
  readonly summary: Html;
  readonly matchups: Html;
  /** First the `listed` ones, of its best and worst matchups, and then those of the table. */
  readonly games: readonly Watchable[];
  readonly listed: number;
}

export function entrantView(data: TournamentData, entry: Entry): EntrantView {
  const matchups = matchupsIn(data, entry);
  const [best, worst] = [matchups[0], matchups[matchups.length - 1]];
  const gameOf = (matchup: Matchup, run: number): Watchable[] => watchable(data, entry, matchup, run);
  const games = gameOf(best, best.runs.win || best.runs.typical);
  games.push(
    ...gameOf(worst, worst.runs.loss || worst.runs.typical).filter(
      ({ command }) => command !== games[0]?.command,
    ),
  );
  const listed = games.length;

  const rows = matchups.map((matchup): Content[] => {
    const { opponent, score, wins, ties, losses, runs, scenario } = matchup;
    const [game] = gameOf(matchup, runs.typical);
    return [
      entrantLink(opponent),
      estimateCell('rate', score),
      game && canWatch(game)
        ? watchButton(games.push(game) - 1, game.title)
        : command(replayCommand(scenario, runs.typical)),
      ...[wins, ties, losses].map(grouped),
    ];
  });
  const opponents = data.entries.length - 1;
  const subset =
    rows.length < opponents &&
    note(
      `These are the ${rows.length / 2} best and the ${rows.length / 2} worst of its ${grouped(opponents)} matchups; pairings.csv has them all.`,
    );
  return {
    summary: html`<h3>${entry.species}</h3>${placing(data, entry)}${extremes(best, worst)}${listed === 0 && note('These programs are too long for this page. The commands below play their games, in the results folder.')}`,
    matchups: html`<h3>Its matchups, the best first</h3>${table([['Opponent', 'Its score', html`<span class="needs-script">A game</span>`, 'Won', 'Tied', 'Lost'], ...rows])}${subset}`,
    games,
    listed,
  };
}

/** Its rank and its name, which chooses it. */
export function entrantLink({ rank, species }: Entry, label: Content = breakable(species)): Html {
  return html`${rank}.&nbsp;<a href="${addressOf(species)}"><bdi dir="ltr">${label}</bdi></a>`;
}

function placing({ entries }: TournamentData, { rank, score, best_rank, worst_rank }: Entry): Html {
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

/** None if the page lacks either program. */
function watchable(
  data: TournamentData,
  entry: Entry,
  { opponent, scenario, runs }: Matchup,
  run: number,
): Watchable[] {
  const pair = (entry.seat < opponent.seat ? [entry, opponent] : [opponent, entry]).flatMap(
    ({ species: name, program }) => (program === undefined ? [] : { name, program }),
  );
  if (pair.length < 2) return [];
  const outcome =
    run === 0 ? 'The first game' : run === runs.win ? 'A win' : run === runs.loss ? 'A loss' : 'A tie';
  return [
    {
      title: `${outcome} against ${opponent.species}`,
      scenario: duelScenario(resolveGame(data.game), data.conditions, pair, scenario),
      run: run || 1,
      command: replayCommand(scenario, run),
    },
  ];
}

function replayCommand(scenario: number, run: number): string {
  return `formicary replay . ${run || 1} --scenario ${scenario}`;
}
