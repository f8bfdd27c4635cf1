import { createReadStream } from 'node:fs';
import { createInterface } from 'node:readline';
import type { Experiment, SweptValue } from '../experiment/experiment.js';
import { isExact, type Scenario, scenarioCount, scenarioOf } from '../experiment/scenario.js';
import { InputError } from '../input/input-error.js';
import { type Summary, summarise } from '../stats/summary.js';
import { damaged, type Manifest, readFinishedManifest, resultsFile } from './manifest.js';
import { RECORDS_FILE, type ScenarioRecord } from './scenario-record.js';

/** A row of summary.csv. */
export interface SummaryRow extends Summary {
  readonly scenario: number;
  /** The scenario's swept values, by key. */
  readonly settings: Readonly<Record<string, SweptValue>>;
  readonly species: string;
}

export interface ScenarioResult {
  readonly scenario: Scenario;
  readonly record: ScenarioRecord;
}

/** By the index of the species. */
export function summariesOf({ scenario, record }: ScenarioResult): Summary[] {
  return scenario.species.map((_, species) => summarise(record.totals, species, isExact(scenario)));
}

/** A finished results folder of `run`. */
export class Results {
  private constructor(
    readonly folder: string,
    readonly manifest: Manifest<Experiment>,
  ) {}

  static open(folder: string): Results {
    const manifest = readFinishedManifest(folder);
    if (manifest.kind !== 'run') {
      throw new InputError(`holds the results of \`${manifest.kind}\`, and this needs those of \`run\``, {
        file: folder,
      });
    }
    return new Results(folder, manifest as Manifest<Experiment>);
  }

  get experiment(): Experiment {
    return this.manifest.experiment;
  }

  async summary(): Promise<SummaryRow[]> {
    const rows: SummaryRow[] = [];
    for await (const result of this.scenarios()) {
      const { scenario } = result;
      const summaries = summariesOf(result);
      const settings = Object.fromEntries(
        this.experiment.sweep.map(({ key }, axis) => [key, scenario.swept[axis]]),
      );
      scenario.species.forEach(({ name }, species) => {
        rows.push({ scenario: scenario.number, settings, species: name, ...summaries[species] });
      });
    }
    return rows;
  }

  /** One at a time, so that memory does not grow with the sweep. */
  async *scenarios(): AsyncGenerator<ScenarioResult> {
    const path = resultsFile(this.folder, RECORDS_FILE);
    const input = createReadStream(path);
    let line = 0;
    try {
      for await (const text of createInterface({ input, crlfDelay: Infinity })) {
        const record = parseRecord(text);
        if (record?.scenario !== ++line) throw damaged('is damaged', { file: path, line });
        yield { scenario: scenarioOf(this.experiment, line), record };
      }
    } finally {
      input.destroy();
    }
    if (line !== scenarioCount(this.experiment)) throw damaged('is damaged', { file: path, line });
  }
}

function parseRecord(text: string): ScenarioRecord | undefined {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
