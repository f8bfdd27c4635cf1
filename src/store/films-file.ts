import type { Film } from './film.js';
import type { FinishedFolder } from './finished-folder.js';
import { readJsonLines } from './json-lines.js';

/** A line for each film. Only a folder with a user's code has it. */
export const FILMS_FILE = 'films.jsonl';

/** They are few and small enough for a page to carry all of them. */
export async function filmsIn(folder: FinishedFolder): Promise<Film[]> {
  if (!folder.manifest.files.includes(FILMS_FILE)) return [];
  const films: Film[] = [];
  for await (const film of readJsonLines<Film>(await folder.verified(FILMS_FILE))) films.push(film);
  return films;
}
