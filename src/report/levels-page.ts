import { basename } from 'node:path';
import * as Plot from '@observablehq/plot';
import { type Experiment, scenarioOf } from '../experiment/experiment.js';
import { capitalised } from '../input/words.js';
import type { FinishedFolder } from '../store/finished-folder.js';
import { storedFramesIn } from '../store/frames/file.js';
import type { Campaign } from '../studies/levels/campaign.js';
import { CAMPAIGN_FILE } from '../studies/levels/files.js';
import { rangeAround } from '../studies/levels/goal.js';
import { asDrawn } from '../studies/levels/levels.js';
import { figureLabel } from '../wording/labels.js';
import { campaignWording } from '../wording/levels.js';
import { figure as shown } from '../wording/numbers.js';
import { intervalsChart } from './charts/intervals-chart.js';
import { wholePercent } from './charts/plot.js';
import {
  answerSection,
  breakable,
  download,
  estimateCell,
  figure,
  note,
  section,
  table,
} from './components.js';
import { type Html, html } from './html.js';
import { type PageSource, renderPage } from './page.js';
import { colourOf, NEUTRAL } from './species-style.js';
import type { Watchable } from './watch/embedded-games.js';
import { gamesToWatch } from './watch/game-list.js';

/** Past this in all, a board is saved only from the player. */
const LINKED_BOARD_BYTES = 300_000;

export async function pageOf(campaign: Campaign, { folder }: PageSource): Promise<string> {
  const experiment = folder.experiment();
  const { sentences, notes } = campaignWording(campaign);
  return renderPage(folder.manifest, {
    subtitle: 'A campaign of levels',
    body: [
      answerSection(sentences),
      section('The levels', chartOf(campaign, experiment), note(notes.join(' ')), tableOf(campaign, folder)),
      section(
        'Watch them',
        gamesToWatch(await gamesOf(folder, experiment, campaign)),
        note("Each is one game, from the board as it is drawn. A level's value is over many."),
      ),
      section(CAMPAIGN_FILE, html`<pre>${folder.text(CAMPAIGN_FILE)}</pre>`),
    ],
  });
}

async function gamesOf(
  folder: FinishedFolder,
  experiment: Experiment,
  { levels }: Campaign,
): Promise<Watchable[]> {
  const { rows, columns, creatures } = scenarioOf(experiment, 1).boards.shapeOf(1);
  const shape = { rows, columns, creatures };
  const boards = levels.map(({ file }) => ({ name: file, ...shape, text: folder.text(file) }));
  const scenario = asDrawn(experiment, boards);
  const stored = await storedFramesIn(folder);
  return levels.map(({ level, file }) => ({
    title: `Level ${level}`,
    level,
    boardFile: basename(file),
    scenario,
    run: level,
    stored: stored.find(({ run }) => run === level),
  }));
}

function tableOf({ levels, by, kind }: Campaign, folder: FinishedFolder): Html {
  const boards = levels.map(({ file }) => folder.text(file));
  const fits = boards.join('').length <= LINKED_BOARD_BYTES;
  const rows = levels.map((row, index) => [
    html`Level&nbsp;${row.level}<br><small>${row.verdict}</small>`,
    estimateCell(kind, row),
    shown(kind, row.target),
    fits ? download(basename(row.file), boards[index], breakable(row.file)) : breakable(row.file),
  ]);
  return table([['Level', capitalised(figureLabel(by)), 'Target', 'File'], ...rows]);
}

function chartOf(campaign: Campaign, { species }: Experiment): Html {
  const { levels, by, kind } = campaign;
  const owner = species.findIndex(({ name }) => name === by.species);
  const colour = owner < 0 ? NEUTRAL : colourOf(owner);
  const rows = levels.map((row) => ({
    ...row,
    label: `Level ${row.level}`,
    colour,
    isSolid: row.verdict === 'reached',
  }));
  const ranges = Plot.ruleY(
    levels.map(({ target }) => rangeAround(target, campaign)),
    { y: (_, index) => index, x1: 'min', x2: 'max', stroke: NEUTRAL, strokeOpacity: 0.25, strokeWidth: 14 },
  );
  const title = capitalised(figureLabel(by));
  const x = { label: title, ...(kind === 'rate' && { tickFormat: wholePercent }) };
  const caption =
    'The shade is each target with its tolerance, and a hollow dot is a level that was not reached. The figures are from the confirming runs alone.';
  return figure(title, intervalsChart(rows, x, [ranges]), caption);
}
