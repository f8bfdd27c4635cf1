import * as Plot from '@observablehq/plot';
import { resolveGame } from '../games/index.js';
import { alphabetically, counted } from '../input/words.js';
import { percent } from '../stats/phrases.js';
import type { Film } from '../store/film.js';
import type { FinishedFolder } from '../store/finished-folder.js';
import { foremostGames, gamesToFilm } from '../studies/tournament/games-to-watch.js';
import { matchupsByRank } from '../studies/tournament/matchups.js';
import { pairingScenarios, type Schedule } from '../studies/tournament/schedule.js';
import type { Pairing } from '../studies/tournament/scoreboard.js';
import type { Tournament } from '../studies/tournament/tournament.js';
import { type Withheld, withheldIn } from '../studies/withheld.js';
import { tournamentSentences } from '../wording/tournament.js';
import { intervalsChart } from './charts/intervals-chart.js';
import { wholePercent } from './charts/plot.js';
import { answer, estimateCell, figure, note, section, table } from './components.js';
import { shortened } from './fit-text.js';
import { type Html, html } from './html.js';
import { PAGE_BYTES, type Page, type PageOptions, renderPage } from './page.js';
import { type Entry, matchupsIn, type TournamentData } from './tournament/data.js';
import { entrantLink, entrantView } from './tournament/entrant.js';
import { gather, tooLongOf } from './tournament/gather.js';
import { headToHead } from './tournament/head-to-head.js';
import { filmsOf, type Shot } from './watch/filming.js';
import { gameList, withheldNote } from './watch/game-list.js';

const MOST_PLOTTED = 50;
/** In pixels. */
const OPPONENT_ROOM = 200;
/** Kept for the first game's player, which is drawn ahead of time. */
const PLAYER_BYTES = 30_000;

export function pageOf(folder: FinishedFolder, { withPrograms }: PageOptions): Page {
  const { manifest } = folder;
  const result = folder.answer<Tournament>();
  const schedule = manifest.study as Schedule;
  const withheld = withPrograms ? tooLongOf(withheldIn(manifest), schedule) : withheldIn(manifest);
  const matchups = matchupsByRank(result.standings, result.pairings);
  const data = gather(result, schedule, matchups, withheld);
  const opening = [
    answer(tournamentSentences(result)),
    withPrograms &&
      note(
        html`<b>Before you forward this page:</b> it holds the entrants' programs, so that it can play their games, and anyone who has it can read them. The CSV files hold only names and results.`,
      ),
    section('Standings', standings(data)),
  ];
  const field = section('The whole field', scores(data.entries), headToHead(data.entries, matchups));
  const pageWith = (films: readonly Film[]): Page => ({
    subtitle: `A tournament of ${counted(data.entries.length, 'species', 'species')}`,
    data: { ...data, films },
    body: [opening, entrantSection({ ...data, films }), field, !withPrograms && withheldNote(withheld)],
  });
  const roomLeft = (page: Page): number => PAGE_BYTES - Buffer.byteLength(renderPage(manifest, page));

  const room = { bytes: roomLeft(pageWith([])) - PLAYER_BYTES, foremost: foremostGames(matchups).length };
  // A large board's first view takes more than was kept for it.
  for (
    let films = filmsOf(shotsOf(schedule, matchups, withheld), room);
    ;
    films = films.slice(0, 0.9 * films.length)
  ) {
    const page = pageWith(films);
    if (films.length === 0 || roomLeft(page) > 0) return page;
  }
}

function* shotsOf(
  schedule: Schedule,
  matchups: readonly (readonly Pairing[])[],
  withheld: Withheld,
): Generator<Shot> {
  if (withheld.size === 0) return;
  const scenarioAt = pairingScenarios(resolveGame(schedule.game), schedule);
  for (const { scenario: number, run } of gamesToFilm(matchups)) {
    const scenario = scenarioAt(number);
    if (scenario.species.some(({ name }) => withheld.has(name))) yield { scenario, run };
  }
}

/** It has every entrant's best and worst matchups, since with no script nobody can be chosen. */
function standings(data: TournamentData): Html {
  const { entries } = data;
  const labels = shortened(
    entries.map(({ species }) => species),
    OPPONENT_ROOM,
  );
  const rows = entries.map((entry) => {
    const { score, best_rank, worst_rank } = entry;
    const matchups = matchupsIn(data, entry);
    const extremes = [matchups[0], matchups[matchups.length - 1]].map(
      ({ opponent, score: { value } }) =>
        html`<bdi dir="ltr">${labels[entries.indexOf(opponent)]}</bdi><br><small>scores ${percent(value)} against it</small>`,
    );
    return [
      entrantLink(entry),
      estimateCell('rate', score),
      best_rank < worst_rank ? `${best_rank}–${worst_rank}` : best_rank,
      ...extremes,
    ];
  });
  return table([['Species', 'Score', 'Rank could be', 'Best matchup', 'Worst matchup'], ...rows]);
}

function entrantSection(data: TournamentData): Html {
  const [first] = data.entries;
  const { summary, matchups, games, listed } = entrantView(data, first);
  const options = data.entries
    .map(({ species }) => species)
    .sort(alphabetically)
    .map(
      (name) => html`<option value="${name}"${name === first.species && html` selected`}>${name}</option>`,
    );
  return html`<section id="entrant"><h2>One entrant</h2>
<p class="choices needs-script"><label>Entrant <select id="choose-entrant">${options}</select></label></p>
<div id="entrant-summary">${summary}</div><div id="viewer">${gameList(games, { listed })}</div><div id="matchups">${matchups}</div></section>`;
}

function scores(entries: readonly Entry[]): Html {
  const rows = entries.slice(0, MOST_PLOTTED).map(({ score, species, rank }) => ({
    ...score,
    prefix: `${rank}.`,
    label: species,
    colour: 'var(--ink)',
    isSolid: true,
  }));
  const chart = intervalsChart(rows, { label: 'Score', domain: [0, 1], tickFormat: wholePercent }, [
    Plot.ruleX([0.5], { strokeOpacity: 0.4 }),
  ]);
  return figure('Score', chart, [
    'The share of its games that a species took, with a tie as half. Lines are 95% intervals.',
    rows.length < entries.length && ` These are the first ${rows.length}.`,
  ]);
}
