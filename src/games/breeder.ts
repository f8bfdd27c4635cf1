/** Makes and varies a game's programs. Each is a clean species file, and all chance comes from `random`. */
export interface Breeder {
  /** The length of the shortest program. */
  readonly fewestLines: number;
  /** Species of different styles, to play beside the opponents so that what is bred does not suit those alone. */
  readonly sparringPartners: readonly string[];
  /** A program that behaves alike, written as the bred ones are. It may be longer. */
  tidy(program: string): string;
  /** A program from nothing, of at most `lines` lines. */
  invent(lines: number, random: () => number): string;
  /** A program much like this one, of at most `lines` lines. */
  mutate(program: string, lines: number, random: () => number): string;
}

export function lengthOf(program: string): number {
  return program.split('\n').length - 1;
}
