import { InputError, type Place } from './input-error.js';
import { quoted } from './words.js';

/** Text with the name that messages call it by. */
export interface TextFile {
  readonly name: string;
  readonly text: string;
}

export function linesOf({ text }: TextFile): string[] {
  return text.split(/\r\n|\r|\n/);
}

/** Decoding turns every byte that is not UTF-8 into U+FFFD, so two different words can come out the same. */
export function isUndecodable(text: string): boolean {
  return text.includes('\ufffd');
}

/** For the parts of a file that have a meaning. A comment may hold any bytes. */
export function refuseUndecodable(text: string, place: Place): void {
  if (!isUndecodable(text)) return;
  throw new InputError(`${quoted(text)} has a character that is not valid UTF-8`, {
    ...place,
    hint: 'Save the file as UTF-8.',
  });
}
