import * as Plot from '@observablehq/plot';
import { scenarioOf } from '../experiment/experiment.js';
import type { Withheld } from '../experiment/saved-game.js';
import { alphabetically, capitalised, counted } from '../input/words.js';
import { captureWithin, type RunToWatch } from '../runner/capture-frames.js';
import { storedFramesIn } from '../store/frames/file.js';
import type { StoredFrames } from '../store/frames/packing.js';
import { foremostGames, gamesToCapture } from '../studies/tournament/games-to-watch.js';
import { matchupsByRank } from '../studies/tournament/matchups.js';
import { pairingScenarios, type Schedule } from '../studies/tournament/schedule.js';
import type { Pairing } from '../studies/tournament/scoreboard.js';
import type { AnyTournament } from '../studies/tournament/tournament.js';
import { percent } from '../wording/numbers.js';
import { entrantNouns, tournamentWording } from '../wording/tournament.js';
import { intervalsChart } from './charts/intervals-chart.js';
import { wholePercent } from './charts/plot.js';
import { answerSection, estimateCell, figure, note, section, table } from './components.js';
import { shortened } from './fit-text.js';
import { type Html, html } from './html.js';
import { PAGE_BYTES, type PageSource, renderPage } from './page.js';
import {
  matchupsIn,
  type RankedEntrant,
  type TournamentData,
  tooLongToEmbed,
  tournamentData,
  venueFor,
} from './tournament/data.js';
import { entrantLink, entrantView } from './tournament/entrant.js';
import { headToHead } from './tournament/head-to-head.js';
import { canWatch } from './watch/embedded-games.js';
import { gameList, withheldNote } from './watch/game-list.js';

const MOST_PLOTTED = 50;
/** In pixels. */
const OPPONENT_WIDTH = 200;
/** Kept for the first game's player, which is drawn ahead of time. */
const PLAYER_BYTES = 30_000;

const NO_CODE_NOTE = note(
  "Games are stored as frames, so that this page holds neither the game's code nor any player's. The results folder does hold them, in code.json.",
);

export async function pageOf(result: AnyTournament, source: PageSource): Promise<string> {
  const { folder, withheld: ofOthers } = source;
  const schedule = folder.manifest.study as Schedule;
  const venue = folder.manifest.experiment && scenarioOf(folder.experiment(), 1);
  const withPrograms = source.withPrograms && !venue;
  const nouns = entrantNouns(result);
  const withheld = withPrograms ? tooLongToEmbed(ofOthers, schedule) : ofOthers;
  const matchups = matchupsByRank(result.standings, result.pairings);
  const data = tournamentData(result, schedule, matchups, withheld);
  const { sentences, notes } = tournamentWording(result);
  const opening = [
    answerSection(sentences),
    withPrograms &&
      note(
        html`<b>Before you forward this page:</b> it holds the entrants' programs, so that it can play their games, and anyone who has it can read them. The CSV files hold only names and results.`,
      ),
    section('Standings', standings(data, nouns[0]), note(notes.join(' '))),
  ];
  const field = section(
    'The whole field',
    scores(data.entries, nouns[0]),
    headToHead(data.entries, matchups, nouns),
  );

  function pageWith(storedFrames: readonly StoredFrames[]): string {
    const shown = { ...data, venue: venue && venueFor(venue, storedFrames), storedFrames };
    return renderPage(folder.manifest, {
      subtitle: `A tournament of ${counted(data.entries.length, ...nouns)}`,
      data: shown,
      body: [
        opening,
        entrantSection(shown),
        field,
        venue ? NO_CODE_NOTE : !withPrograms && withheldNote(withheld),
      ],
    });
  }

  const withoutFrames = pageWith([]);
  const bytes = PAGE_BYTES - Buffer.byteLength(withoutFrames) - PLAYER_BYTES;
  const budget = { bytes, foremost: foremostGames(matchups).length };
  const stored = venue
    ? await storedFramesIn(folder)
    : captureWithin(withheldGames(schedule, matchups, withheld), budget);
  // A large board's first view takes more than was kept for it.
  for (let count = stored.length; count > 0; count = Math.floor(0.9 * count)) {
    const page = pageWith(stored.slice(0, count));
    if (Buffer.byteLength(page) < PAGE_BYTES) return page;
  }
  return withoutFrames;
}

/** Those that the page cannot play itself, the most wanted first, up to one that is too large to watch. */
function* withheldGames(
  schedule: Schedule,
  matchups: readonly (readonly Pairing[])[],
  withheld: Withheld,
): Generator<RunToWatch> {
  if (withheld.size === 0) return;
  const scenarioAt = pairingScenarios(schedule);
  for (const { scenario: number, run } of gamesToCapture(matchups)) {
    const scenario = scenarioAt(number);
    if (!scenario.species.some(({ name }) => withheld.has(name))) continue;
    if (!canWatch({ scenario, run })) return;
    yield { scenario, run };
  }
}

/** It has every entrant's best and worst matchups, since with no script nobody can be chosen. */
function standings(data: TournamentData, noun: string): Html {
  const { entries } = data;
  const labels = shortened(
    entries.map(({ species }) => species),
    OPPONENT_WIDTH,
  );
  const rows = entries.map((entry) => {
    const { score, best_rank, worst_rank } = entry;
    const matchups = matchupsIn(data, entry);
    const extremes = [matchups[0], matchups[matchups.length - 1]].map(
      ({ opponent, score: { value } }) =>
        html`${percent(value)}<br><small>against <bdi dir="ltr">${labels[entries.indexOf(opponent)]}</bdi></small>`,
    );
    return [
      entrantLink(entry),
      estimateCell('rate', score),
      best_rank < worst_rank ? `${best_rank}–${worst_rank}` : best_rank,
      ...extremes,
    ];
  });
  return table([[capitalised(noun), 'Score', 'Rank could be', 'Best matchup', 'Worst matchup'], ...rows]);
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
<div id="entrant-summary">${summary}</div><div id="viewer">${gameList(games, listed)}</div><div id="matchups">${matchups}</div></section>`;
}

function scores(entries: readonly RankedEntrant[], noun: string): Html {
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
    `The share of its games that a ${noun} took, with a tie as half. Lines are 95% intervals.`,
    rows.length < entries.length && ` These are the first ${rows.length}.`,
  ]);
}
