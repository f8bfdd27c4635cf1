import { readFileSync } from 'node:fs';
import { damaged, resultsFile } from './manifest.js';

/** What `compare`, `tune` or `tournament` found, from which its printout and its page are made. */
export const ANSWER_FILE = 'answer.json';

export function readAnswer<Answer>(folder: string): Answer {
  const file = resultsFile(folder, ANSWER_FILE);
  try {
    return JSON.parse(readFileSync(file, 'utf8'));
  } catch {
    throw damaged('is damaged', { file });
  }
}
