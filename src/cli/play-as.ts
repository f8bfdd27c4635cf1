// A person makes one side's choices. The game goes to standard output, and the prompts to standard error.
import { statSync } from 'node:fs';
import type { Scenario } from '../experiment/scenario.js';
import type { Frame } from '../games/game.js';
import { describeChoice } from '../games/own/frame-text.js';
import { InputError } from '../input/input-error.js';
import { likelyMeant, suggestion } from '../input/spelling.js';
import { grouped, quoted, visible } from '../input/words.js';
import { type FoundRun, findRun, type ReplayOptions, show } from '../jobs/replay.js';
import type { Shown, ShownFrame } from '../runner/replay-run.js';
import { frameText, noteLetters, noteLog } from './frames.js';
import { note, print, printUnwrapped } from './output.js';
import { Prompter } from './prompts.js';

class OutOfAnswers extends Error {}

export async function playAs(
  side: string,
  file: string,
  run: number,
  options: ReplayOptions & { inspect?: boolean },
): Promise<void> {
  if (!statSync(file, { throwIfNoEntry: false })?.isFile()) {
    throw new InputError('there is no such experiment file', { file });
  }
  const found = await findRun(file, run, options);
  checkSide(side, found.scenario);
  introduce(side, found);
  const sitting = new Sitting(side, found.scenario);
  try {
    await show(found, { side, inspects: options.inspect }, (shown) => sitting.take(shown));
    sitting.conclude();
  } catch (error) {
    if (!(error instanceof OutOfAnswers)) throw error;
    print(error.message);
  } finally {
    sitting.prompter.close();
  }
}

function checkSide(side: string, { game, species }: Scenario): void {
  if (!game.mayChoose) {
    throw new InputError(`${visible(game.title)} never asks a side to choose`, {
      hint: 'A game of your own asks with world.choose. To watch a run, use `formicary replay`.',
    });
  }
  const names = species.map(({ name }) => name);
  if (!names.includes(side))
    throw new InputError(`${quoted(side)} is not a side here; ${suggestion(side, names)}`);
}

function introduce(side: string, found: FoundRun): void {
  const { scenario, run, scenarioCount } = found;
  const which =
    scenarioCount > 1
      ? ` of scenario ${scenario.number} (--scenario takes 1 to ${grouped(scenarioCount)})`
      : '';
  note(`You play ${side} in run ${grouped(run)}${which}. Ctrl-D stops the game.`);
  for (const { name, player, code } of scenario.species) {
    const other = player ?? code?.file;
    if (name !== side && other) note(visible(`${other} plays ${name}.`));
  }
  noteLetters(found);
}

/** One game, as the person sees it. */
class Sitting {
  readonly prompter = new Prompter();
  private latest: ShownFrame | undefined;
  private hasAsked = false;
  /** How far the choices have been told. */
  private told = { turn: 0, choices: 0 };

  constructor(
    private readonly side: string,
    private readonly scenario: Scenario,
  ) {}

  async take({ log, frame, question }: Shown): Promise<number | undefined> {
    if (log) await noteLog(log);
    this.latest = frame ?? this.latest;
    if (frame) this.tellChoices(frame);
    return question && this.ask(question);
  }

  conclude(): void {
    const { side, scenario } = this;
    const { win, turn } = this.latest as ShownFrame;
    this.draw(this.latest as ShownFrame);
    if (!this.hasAsked) print(`The game never gave ${side} a choice.`);
    if (!win) print(`The game ended in turn ${grouped(turn)}, and nobody won.`);
    else {
      const { name } = scenario.species[win.species];
      print(`${name} won in turn ${grouped(win.turn)}. You ${name === side ? 'win' : 'lose'}.`);
    }
  }

  private async ask({ name, options, frame }: Required<Shown>['question']): Promise<number> {
    const texts = options.map(visible);
    // An answer such as 2 must mean one thing.
    const isNumbered = !texts.some((text) => /^\s*\d+\s*$/.test(text) || String(Number(text)) === text);
    this.hasAsked = true;
    this.tellChoices(frame);
    this.draw(frame);
    print(texts.map((text, index) => (isNumbered ? `  ${index + 1}. ${text}` : `  ${text}`)).join('\n'));
    for (;;) {
      const answer = await this.prompter.lineIfAny(
        name === undefined ? 'Your choice' : `Your choice (${visible(name)})`,
      );
      if (answer === undefined)
        throw new OutOfAnswers(
          `The answers ran out in turn ${grouped(frame.turn)}, so the game stops there.`,
        );
      const index = indexOf(answer, texts, isNumbered);
      if (index >= 0) return index;
      const meant = likelyMeant(answer, isNumbered ? texts : []);
      const advice = `Type one as it is listed${isNumbered ? `, or its number from 1 to ${texts.length}` : ''}.`;
      note(`${quoted(answer)} is not an option. ${meant ? `Did you mean ${quoted(meant)}?` : advice}`);
    }
  }

  private draw(frame: ShownFrame): void {
    const { scenario } = this;
    printUnwrapped(`\n${frameText({ ...frame, choices: undefined }, scenario).slice(0, -1)}`);
  }

  /** A game with `guess` hides something, which the other sides' choices could give away. */
  private tellChoices({ turn, choices = [] }: Frame): void {
    const { game, species } = this.scenario;
    for (const choice of choices.slice(this.told.turn === turn ? this.told.choices : 0)) {
      if (!game.hasGuess || species[choice.side].name === this.side) print(describeChoice(choice, species));
    }
    this.told = { turn, choices: choices.length };
  }
}

/** Case and spaces count only where they tell options apart. */
function indexOf(answer: string, texts: readonly string[], isNumbered: boolean): number {
  if (texts.includes(answer)) return texts.indexOf(answer);
  if (isNumbered && /^\d+$/.test(answer)) return Number(answer) <= texts.length ? Number(answer) - 1 : -1;
  const loosely = (text: string): string => text.replace(/\s/g, '').toLowerCase();
  const alike = texts.filter((text) => loosely(text) === loosely(answer) && !/^[\d\s]+$/.test(answer));
  return new Set(alike).size === 1 ? texts.indexOf(alike[0]) : -1;
}
