import { existsSync, readdirSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { InputError } from '../input/input-error.js';
import { peekCheckpoint } from './checkpoint.js';
import { folderSettings } from './folder-settings.js';
import { isLocked } from './lock.js';
import { findManifest, isEdited, MANIFEST_FILE } from './manifest.js';
import { RECORDS_FILE } from './scenario-record.js';
import { NewerFormat } from './upgrade/manifest.js';

/** Folders that differ in these have little else to compare. */
const KIND_KEYS = ['command', 'game'];

export interface ListedFolder {
  readonly folder: string;
  /** When it was finished or, if it is not, when it was started. */
  readonly date: Date;
  readonly state: 'finished' | 'unfinished' | 'running' | 'newer format' | 'unreadable';
  /** Played so far. */
  readonly runs: number | null;
  /** The settings that tell it from the others of its name or, if it has that name alone, from those of its game. */
  readonly differences: Readonly<Record<string, string>>;
}

interface DescribedFolder extends Omit<ListedFolder, 'differences'> {
  readonly name?: string;
  readonly settings: Readonly<Record<string, string>>;
}

/** The results folders in a folder, or that folder if it is one, oldest first. */
export async function listResults(directory = 'results'): Promise<ListedFolder[]> {
  if (!statSync(directory, { throwIfNoEntry: false })?.isDirectory()) {
    throw new InputError('there is no such folder', {
      file: directory,
      hint: `Looked for ${resolve(directory)}`,
    });
  }
  const candidates = [directory, ...readdirSync(directory).map((name) => join(directory, name))];
  const found: DescribedFolder[] = [];
  for (const folder of candidates) {
    const entry = existsSync(join(folder, MANIFEST_FILE)) && (await describe(folder));
    if (entry) found.push(entry);
  }
  const readable = found.filter(({ name }) => name !== undefined);
  return found
    .sort((a, b) => a.date.getTime() - b.date.getTime())
    .map(({ name, settings, ...entry }) => {
      const ofItsKind = readable.filter((other) =>
        KIND_KEYS.every((key) => other.settings[key] === settings[key]),
      );
      const namesakes = ofItsKind.filter((other) => other.name === name);
      const peers = namesakes.length > 1 ? namesakes : ofItsKind;
      const differs = ([key, value]: [string, string]): boolean =>
        (KIND_KEYS.includes(key) ? readable : peers).some((peer) => peer.settings[key] !== value);
      return { ...entry, differences: Object.fromEntries(Object.entries(settings).filter(differs)) };
    });
}

async function describe(folder: string): Promise<DescribedFolder | undefined> {
  const date = statSync(join(folder, MANIFEST_FILE)).mtime;
  const unknown = { folder, date, runs: null, settings: {} };
  try {
    const manifest = findManifest(folder);
    if (!manifest)
      return existsSync(join(folder, RECORDS_FILE)) ? { ...unknown, state: 'unreadable' } : undefined;
    if (isEdited(manifest)) return { ...unknown, state: 'unreadable' };
    const state = manifest.complete ? 'finished' : (await isLocked(folder)) ? 'running' : 'unfinished';
    const runs = manifest.runs ?? peekCheckpoint(folder)?.runs ?? 0;
    return { folder, date, state, runs, name: manifest.name, settings: folderSettings(manifest) };
  } catch (error) {
    // One bad folder must not hide the others.
    return { ...unknown, state: error instanceof NewerFormat ? 'newer format' : 'unreadable' };
  }
}
