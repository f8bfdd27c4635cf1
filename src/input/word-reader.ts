import { InputError, type Place } from './input-error.js';
import { isUndecodable, refuseUndecodable, type TextFile } from './text-file.js';
import { quoted } from './words.js';

/** Reads a file as whitespace-separated words, and knows the line of the last one. */
export class WordReader {
  private readonly pattern = /\S+/g;
  private upcoming: RegExpExecArray | null;
  private offset = 0;

  constructor(private readonly file: TextFile) {
    this.upcoming = this.pattern.exec(file.text);
  }

  get place(): Place {
    const breaks = this.file.text.slice(0, this.offset).match(/\r\n|\r|\n/g);
    return { file: this.file.name, line: 1 + (breaks?.length ?? 0) };
  }

  peek(): string | undefined {
    return this.upcoming?.[0];
  }

  next(): string | undefined {
    const found = this.upcoming;
    if (!found) return undefined;
    this.offset = found.index;
    this.upcoming = this.pattern.exec(this.file.text);
    return found[0];
  }

  word(what: string, hint = 'Add what is missing.'): string {
    const word = this.next();
    if (word === undefined) throw this.error(`the file ends where ${what} should be`, hint);
    if (isUndecodable(word)) refuseUndecodable(word, this.place);
    return word;
  }

  wholeNumber(what: string, hint?: string): number {
    const word = this.word(what, hint);
    if (/^\d{1,15}$/.test(word)) return Number(word);
    throw this.error(
      `${quoted(word)} stands where ${what} should be`,
      hint ?? 'Write a whole number, 0 or more.',
    );
  }

  error(problem: string, hint: string): InputError {
    return new InputError(problem, { ...this.place, hint });
  }
}
