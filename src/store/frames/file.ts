import type { FinishedFolder } from '../finished-folder.js';
import { readJsonLines } from '../json-lines.js';
import type { StoredFrames } from './packing.js';

/** A line for each stored game. Only a folder with a user's code has it. */
export const FRAMES_FILE = 'films.jsonl';

/** They are few and small enough for a page to carry all of them. */
export async function storedFramesIn(folder: FinishedFolder): Promise<StoredFrames[]> {
  if (!folder.has(FRAMES_FILE)) return [];
  const stored: StoredFrames[] = [];
  for await (const frames of readJsonLines<StoredFrames>(await folder.verified(FRAMES_FILE)))
    stored.push(frames);
  return stored;
}
