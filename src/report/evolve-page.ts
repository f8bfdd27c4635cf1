import { type Withheld, withholding } from '../experiment/saved-game.js';
import { resolveGame } from '../games/index.js';
import { capitalised, counted, grouped } from '../input/words.js';
import { captureWithin } from '../runner/capture-frames.js';
import type { Evolved } from '../studies/evolve/evolve.js';
import { type Matchup, testScenario } from '../studies/evolve/holdout-test.js';
import { BEST_FILE, type EvolvePlan, ownNames } from '../studies/evolve/plan.js';
import { byDifficulty, evolveWording, opponentsTable } from '../wording/evolve.js';
import { withInterval } from '../wording/numbers.js';
import { duelReplayCommand } from '../wording/replay-command.js';
import { forEveryWidth } from './charts/canvas.js';
import { lineChart } from './charts/line-chart.js';
import { RATE_AXIS } from './charts/plot.js';
import { answerSection, breakable, download, figure, note, section, stacked, table } from './components.js';
import { type Html, html } from './html.js';
import { type PageSource, renderPage } from './page.js';
import { colourOf } from './species-style.js';
import { canWatch, needsStoredFrames, type Watchable } from './watch/embedded-games.js';
import { gamesToWatch, withheldNote } from './watch/game-list.js';

/** Games are offered against so many of the hardest opponents. */
const WATCHED_OPPONENTS = 3;
const GAME_BYTES = 200_000;

export function pageOf(result: Evolved, { folder, withPrograms, withheld: ofOthers }: PageSource): string {
  const plan = folder.manifest.study as EvolvePlan;
  const withheld = withPrograms ? new Map() : ofOthers;
  const games = byDifficulty(result)
    .slice(0, WATCHED_OPPONENTS)
    .flatMap((matchup) => gamesOf(matchup, plan, result.program))
    .map((game) => withoutPrograms(game, withheld));
  const tracing = html`Add <code>--trace ROW,COLUMN</code> to a command to follow the creature that starts there.`;
  const { sentences, notes } = evolveWording(result);
  return renderPage(folder.manifest, {
    subtitle: `A species bred against ${counted(result.opponents.length, 'opponent')}`,
    body: [
      answerSection(sentences),
      section('Opponents, the hardest first', opponents(result), note(notes.join(' '))),
      section('Progress', progress(result)),
      section('Games to watch', gamesToWatch(games), note(tracing)),
      section('The program', program(result, withheld.has(ownNames(plan).best))),
      withheldNote(withheld),
    ],
  });
}

function withoutPrograms(game: Watchable, withheld: Withheld): Watchable {
  const scenario = withholding(game.scenario, withheld);
  if (!needsStoredFrames(scenario)) return game;
  const [stored] = captureWithin(canWatch(game) ? [game] : [], { bytes: GAME_BYTES, foremost: 1 });
  return { ...game, scenario, stored };
}

function program({ program: text }: Evolved, isWithheld: boolean): Html {
  return isWithheld
    ? html`<p>It is in ${BEST_FILE}, in the results folder. This page leaves it out, because it was bred from an opponent's program.</p>`
    : html`<p>${download(BEST_FILE, text, `Save it as ${BEST_FILE}`)}</p><pre>${text}</pre>`;
}

function progress({ generations, verdict }: Evolved): Html {
  const points = generations.map(({ generation, games, lines, score }) => ({
    ...score,
    title: `Generation ${generation}: ${withInterval('rate', score)}\n${counted(lines, 'line')}, after ${grouped(games)} games`,
  }));
  const chart = {
    setting: { key: 'Generation', values: generations.map(({ generation }) => generation) },
    lines: [{ colour: colourOf(0), points }],
    figure: { ...RATE_AXIS, label: 'Score' },
  };
  return figure(
    "Each generation's best program",
    forEveryWidth((canvas) => lineChart(canvas, chart)),
    'Its score against the opponents, on a few fresh boards, with a tie as half. The band is the 95% interval. ' +
      `Generation 0 is ${verdict ? 'the start' : 'a random program'}. A final among the champions chose the best.`,
  );
}

function opponents(result: Evolved): Html {
  const [heading, ...rows] = opponentsTable(result);
  return table([
    heading.map(capitalised),
    ...rows.map(([name, ...figures]) => [
      html`<bdi dir="ltr">${breakable(name)}</bdi>`,
      ...figures.map(stacked),
    ]),
  ]);
}

function gamesOf(
  { opponent, scenario: number, win_run, loss_run }: Matchup,
  plan: EvolvePlan,
  best: string,
): Watchable[] {
  const scenario = testScenario(resolveGame(plan.game), plan, best, number);
  const runs = { 'A win': win_run, 'A loss': loss_run, 'A tie': win_run || loss_run ? undefined : 1 };
  return Object.entries(runs).flatMap(([outcome, run]) => {
    if (run === undefined) return [];
    return {
      title: `${outcome} against ${opponent}`,
      scenario,
      run,
      command: duelReplayCommand(number, run),
    };
  });
}
