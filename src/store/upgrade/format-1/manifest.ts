// Format 1 kept a study's own settings under `experiment`, with tune's experiment inside them.
import { posix } from 'node:path';

interface Shaped {
  readonly format_version: number;
  readonly kind: string;
  readonly experiment?: object;
  readonly study?: object;
}

export function fromWritten<Manifest extends Shaped>(written: Manifest): Manifest {
  if (written.format_version > 1 || written.kind === 'run') return written;
  const { experiment, ...study } = (written.experiment ?? {}) as { experiment?: object };
  return { ...written, experiment, study };
}

export function asWritten<Manifest extends Shaped>(manifest: Manifest): Manifest {
  if (manifest.format_version > 1 || manifest.kind === 'run') return manifest;
  return {
    ...manifest,
    experiment: { experiment: manifest.experiment, ...manifest.study },
    study: undefined,
  };
}

/** A study's settings as a folder of this format would have them. Format 1 named skipped files without their folders. */
export function studyInFormat(version: number, study: object | undefined): object | undefined {
  if (version > 1 || !study || !('skipped' in study)) return study;
  return { ...study, skipped: (study.skipped as string[]).map((name) => posix.basename(name)) };
}
