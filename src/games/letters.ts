const SPARE_LETTERS = 'abcdefghijklmnopqrstuvwxyz0123456789';

/** The letters that a species would like, the best first. */
export function lettersFor(name: string): string {
  return name.toLowerCase().replace(/[^a-z]/g, '') + SPARE_LETTERS;
}
