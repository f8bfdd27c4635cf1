import * as Plot from '@observablehq/plot';
import { alphabetically, counted } from '../input/words.js';
import { percent } from '../stats/phrases.js';
import type { FinishedFolder } from '../store/finished-folder.js';
import { tournamentSentences } from '../studies/tournament/phrases.js';
import type { Schedule } from '../studies/tournament/schedule.js';
import type { Tournament } from '../studies/tournament/tournament.js';
import { wholePercent } from './chart.js';
import { type Html, html } from './html.js';
import { intervalsChart } from './intervals-chart.js';
import { shortened } from './labels.js';
import type { Page } from './page.js';
import { answer, estimateCell, figure, note, section, table } from './parts.js';
import { type Entry, matchupsIn, type TournamentData } from './tournament/data.js';
import { entrantLink, entrantView } from './tournament/entrant.js';
import { gather, matchupsByRank } from './tournament/gather.js';
import { headToHead } from './tournament/grid.js';
import { gameList } from './watch/index.js';

const MOST_PLOTTED = 50;
/** In pixels. */
const OPPONENT_ROOM = 200;

export function pageOf(folder: FinishedFolder): Page {
  const result = folder.answer<Tournament>();
  const matchups = matchupsByRank(result);
  const data = gather(result, folder.manifest.study as Schedule, matchups);
  return {
    subtitle: `A tournament of ${counted(data.entries.length, 'species', 'species')}`,
    data,
    body: [
      answer(tournamentSentences(result)),
      note(
        html`<b>Before you forward this page:</b> it holds the entrants' programs, so that it can play their games, and anyone who has it can read them. The CSV files hold only names and results.`,
      ),
      section('Standings', standings(data)),
      entrantSection(data),
      section('The whole field', scores(data.entries), headToHead(data.entries, matchups)),
    ],
  };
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
