// Format 1 kept a study's own settings under `experiment`, with tune's experiment inside them.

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
