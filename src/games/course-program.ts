import type { Warn } from '../input/input-error.js';
import type { TextFile } from '../input/text-file.js';

/** An option of `formicary play GAME`. A `list` may be given several times. */
export type CourseOption =
  | { readonly kind: 'text' | 'list'; readonly describe: string }
  | { readonly kind: 'whole'; readonly describe: string; readonly min: number; readonly max: number };

export type CourseOptions = Readonly<Record<string, CourseOption>>;

interface OptionValues {
  text: string;
  list: readonly string[];
  whole: number;
}

/** The checked values of the options that were given. */
export type GivenOptions<Options extends CourseOptions> = {
  readonly [Name in keyof Options]?: OptionValues[Options[Name]['kind']];
};

/** `option` is the argument that would have answered the question, for the message when nobody does. */
export interface Asker {
  /** A whole line, since a file's name may have spaces in it. */
  line(question: string, option: string): Promise<string>;
  /** One word. The rest of its line answers the next question, as it would in the course's C++. */
  word(question: string, option: string): Promise<string>;
}

/** What the command line hands to a course program, so that a game needs nothing of Node's. */
export interface Terminal {
  readonly ask: Asker;
  readonly warn: Warn;
  readFile(path: string, maxBytes: number): TextFile;
  /** All of standard input. `prompt` is shown if a person has to type it. */
  readInput(prompt: string, maxBytes: number): Promise<TextFile>;
  /** Reads a typed number as a `whole` option is read. */
  readWhole(name: string, text: string, min: number, max: number): number;
}

/** The program that a game's course asks students to write, which `formicary play GAME` runs. */
export interface CourseProgram<Options extends CourseOptions = CourseOptions> {
  readonly describe: string;
  /** Its one optional argument. */
  readonly file: { readonly name: string; readonly describe: string };
  readonly options: Options;
  /** Reads and checks all its input, and then returns what to print, piece by piece. */
  play(
    file: string | undefined,
    options: GivenOptions<Options>,
    terminal: Terminal,
  ): Promise<Iterable<string>>;
}
